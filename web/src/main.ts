// The tabs and the choice of format, which the three jobs share.

import { showAnswer } from "./answer";
import { showCheck } from "./check";
import { byId, recall, remember } from "./dom";
import { ask } from "./engine";
import { openEditor, showJudge } from "./judge";

const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];

function select(chosen: HTMLElement | undefined): void {
  for (const tab of tabs) {
    tab.ariaSelected = String(tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls") ?? "", HTMLElement).hidden = tab !== chosen;
  }
  remember("tab", chosen?.id ?? "");
  if (chosen?.id === "judge-tab") void openEditor();
}

tabs.forEach((tab, index) => {
  tab.onclick = () => select(tab);
  tab.onkeydown = ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const next = tabs.at((index + step) % tabs.length);
    select(next);
    next?.focus();
  };
});
select(tabs.find((tab) => tab.id === recall("tab")) ?? tabs[0]);

try {
  const [formats, choice] = [await ask("formats"), byId("format", HTMLSelectElement)];
  choice.append(
    ...formats.map(({ name }) => new Option(name, name, false, name === recall("format"))),
  );
  const apply = (): void => {
    const format = formats[choice.selectedIndex];
    if (!format) return;
    remember("format", format.name);
    byId("format-description", HTMLElement).textContent = format.description;
    [showAnswer, showJudge, showCheck].forEach((show) => show(format));
  };
  choice.onchange = apply;
  apply();
} catch (error) {
  const textContent = `This browser cannot run the page, which needs WebAssembly with SIMD. ${String(error)}`;
  Object.assign(byId("broken", HTMLElement), { hidden: false, textContent });
}

// The tabs, and the start of the page.

import { draft as answerDraft } from "./answer";
import { draft as checkDraft } from "./check";
import { byId } from "./dom";
import { openFormats } from "./formats";
import { openJudge, showJudge } from "./judge";
import { troubleView } from "./report";
import { showStatement } from "./statement";
import { recallChoice, rememberChoice } from "./storage";
import { migrateLostFiles } from "./stored-formats";

const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];
const notice = byId("notice", HTMLElement);

function select(chosen: HTMLElement | undefined): void {
  for (const tab of tabs) {
    tab.ariaSelected = String(tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls") ?? "", HTMLElement).hidden = tab !== chosen;
  }
  rememberChoice("tab", chosen?.id ?? "");
  if (chosen?.id === "judge-tab") openJudge();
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
select(tabs.find((tab) => tab.id === recallChoice("tab")) ?? tabs[0]);

try {
  migrateLostFiles();
  await openFormats((format, previous) => {
    showStatement(format);
    answerDraft.choose(format, previous);
    checkDraft.choose(format, previous);
    showJudge(format);
  });
  notice.hidden = true;
  // Until now, what is typed would have nowhere to be kept.
  byId("page", HTMLElement).inert = false;
} catch (error) {
  Object.assign(notice, { className: "" }).replaceChildren(
    troubleView(error, () => location.reload()),
  );
}

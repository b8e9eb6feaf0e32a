// Small helpers for the document and the browser's storage. Text only ever goes in as text nodes.

type Child = Node | string | null | undefined | false;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page lacks #${id}`);
  return element;
}

export function button(id: string, act: () => unknown): HTMLButtonElement {
  const element = byId(id, HTMLButtonElement);
  element.onclick = () => void act();
  return element;
}

/** A button that copies, and says for a moment whether that worked. */
export function copyButton(
  id: string,
  content: () => Promise<Blob>,
  type = "text/plain",
): HTMLButtonElement {
  const element = button(id, async () => {
    try {
      await navigator.clipboard.write([new ClipboardItem({ [type]: content() })]);
      element.textContent = "Copied";
    } catch {
      element.textContent = "The browser would not copy";
    }
    setTimeout(() => (element.textContent = label), 1500);
  });
  const label = element.textContent;
  return element;
}

export function download(name: string, content: Blob): void {
  const link = Object.assign(make("a", ""), { download: name, href: URL.createObjectURL(content) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Storage may be switched off or full, and the page has to work all the same. */
export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`minehint.${key}`);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(`minehint.${key}`, value);
  } catch {
    // It is only not kept.
  }
}

/** Gives a function that says whether its call is still the latest, for work that ends out of order. */
export function turns(): () => () => boolean {
  let latest = 0;
  return () => {
    const own = ++latest;
    return () => own === latest;
  };
}

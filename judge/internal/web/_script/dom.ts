// The few things that every part of the script does to the page.

/** Finds an element that the template always has. */
export function find<E extends HTMLElement = HTMLElement>(selector: string, within: ParentNode = document): E {
  const found = within.querySelector<E>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export function all<E extends HTMLElement = HTMLElement>(selector: string, within: ParentNode = document): E[] {
  return [...within.querySelectorAll<E>(selector)];
}

/** Does for markup from the server what only a browser can: the reader's own time zone, and a log scrolled to its end. */
export function settle(within: ParentNode): void {
  for (const time of all<HTMLTimeElement>("time", within)) {
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  }
  for (const log of all(".tail pre", within)) log.scrollTop = log.scrollHeight;
}

/** The one place where markup is made from a string. It comes from the server's templates, which escape all users' text. */
export function place(host: HTMLElement, html: string): void {
  host.innerHTML = html;
  settle(host);
}

/** Listens on the document, so that it also hears elements that arrive later from the server. */
export function on<E extends HTMLElement = HTMLElement>(type: string, selector: string, act: (target: E, event: Event) => unknown): void {
  document.addEventListener(type, (event) => {
    const target = event.target instanceof Element && event.target.closest<E>(selector);
    if (target) act(target, event);
  });
}

/** The script words nothing: the layout carries its few sentences, in the user's language. */
export function wording(name: string): string {
  return find("#wording").dataset[name] ?? name;
}

/** Tells a screen reader of something that changed away from the focus. */
export function announce(text: string): void {
  find("#announcer").textContent = text;
}

export function notice(kind: "bad" | "warn" | "plain", text: string): HTMLElement {
  const element = document.createElement("p");
  element.className = `notice ${kind}`;
  element.role = kind === "bad" ? "alert" : "status";
  element.textContent = text;
  return element;
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

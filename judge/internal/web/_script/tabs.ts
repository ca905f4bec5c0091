// Tabs, with the arrow keys that the ARIA pattern asks for.
import { all, find, on } from "./dom";

const siblingsOf = (tab: HTMLElement) => all("[role=tab]", tab.parentElement ?? tab);

export function selectTab(chosen: HTMLElement): void {
  for (const tab of siblingsOf(chosen)) {
    tab.ariaSelected = String(tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    find(`#${tab.getAttribute("aria-controls")}`).hidden = tab !== chosen;
  }
}

export function startTabs(): void {
  on("click", "[role=tab]", selectTab);
  on("keydown", "[role=tab]", (tab, event) => {
    const tabs = siblingsOf(tab);
    const at = tabs.indexOf(tab);
    const moves: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 };
    const to = moves[(event as KeyboardEvent).key];
    const next = to === undefined ? undefined : tabs.at(to);
    if (!next) return;
    event.preventDefault();
    selectTab(next);
    next.focus();
  });
}

import { byId } from "./dom.ts";

/** Follows https://www.w3.org/WAI/ARIA/apg/patterns/tabs/, where focus selects a tab. */
export function setUpTabs(): void {
  const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];

  function select(selected: HTMLElement) {
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === selected);
      tab.tabIndex = tab === selected ? 0 : -1;
      byId(tab.getAttribute("aria-controls") ?? "", HTMLElement).hidden = tab !== selected;
    }
    selected.focus();
  }

  for (const [index, tab] of tabs.entries()) {
    const moves: Partial<Record<string, number>> = {
      ArrowLeft: index - 1,
      ArrowRight: (index + 1) % tabs.length,
      Home: 0,
      End: -1,
    };
    tab.addEventListener("click", () => {
      select(tab);
    });
    tab.addEventListener("keydown", (event) => {
      const move = moves[event.key];
      if (move === undefined) return;
      event.preventDefault();
      select(tabs.at(move) ?? tab);
    });
  }
}

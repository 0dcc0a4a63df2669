/** Where a stray focus may come to rest. A dialog that closes gives the focus back by itself. */
const REGIONS = "main, [role=dialog]";

function lineageOf(element: HTMLElement | null): HTMLElement[] {
  return element ? [element, ...lineageOf(element.parentElement)] : [];
}

function rest(container: HTMLElement): void {
  const { focusHeir } = container.dataset;
  const target = (focusHeir && container.querySelector<HTMLElement>(focusHeir)) || container;
  if (!target.matches("a, [tabindex]")) {
    target.tabIndex = -1;
    target.toggleAttribute("data-holds-focus", true);
    target.addEventListener("blur", () => target.removeAttribute("tabindex"), { once: true });
  }
  target.focus({ preventScroll: true });
}

/**
 * Browsers drop the focus when its element is removed or disabled. This gives it back to a control that is
 * enabled again, or else to the nearest container left, which may name an heir with `data-focus-heir`.
 * Returns the function that stops it.
 */
export function keepFocus(): () => void {
  let lineage: HTMLElement[] = [];
  function remember(event: FocusEvent): void {
    lineage = event.target instanceof HTMLElement ? lineageOf(event.target) : [];
  }
  const observer = new MutationObserver((changes) => {
    const [last] = lineage;
    if (!last || document.activeElement !== document.body) return;
    const survivor = lineage.find((element) => element.isConnected);
    if (survivor !== last) {
      if (survivor?.closest(REGIONS)) rest(survivor);
    } else if (changes.some(({ type, target }) => type === "attributes" && target === last)) {
      last.focus({ preventScroll: true });
    }
  });
  document.addEventListener("focusin", remember);
  observer.observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["disabled"],
    attributes: true,
  });
  return () => {
    document.removeEventListener("focusin", remember);
    observer.disconnect();
  };
}

/** Props for a heading that takes the focus as it appears, so that it is read out and the keyboard starts there. */
export const TAKES_FOCUS = { ref: (element: HTMLElement | null): void => element?.focus(), tabIndex: -1 };

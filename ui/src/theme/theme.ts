import {
  type CSSVariablesResolver,
  createTheme,
  defaultVariantColorsResolver,
  type VariantColorsResolver,
} from "@mantine/core";
import classes from "./controls.module.css";

/** Filled controls are ink, not a brand colour, so that a hue on screen always means a state. */
const variantColorResolver: VariantColorsResolver = (input) => {
  const defaults = defaultVariantColorsResolver(input);
  if (input.variant === "filled") {
    const fill = input.color === "red" ? "var(--critical)" : "var(--ink)";
    const hover = `color-mix(in srgb, ${fill} 86%, var(--surface))`;
    return { ...defaults, background: fill, hover, color: "var(--surface)" };
  }
  if (input.variant === "subtle") {
    return { ...defaults, hover: "var(--selected)", color: "var(--ink-soft)" };
  }
  return defaults;
};

/** The width below which layouts are for a phone. The style sheets use the same. */
export const PHONE = "(max-width: 48em)";

export const theme = createTheme({
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  fontSizes: { xs: "0.75rem", sm: "0.8125rem", md: "0.875rem", lg: "1rem", xl: "1.25rem" },
  defaultRadius: 6,
  primaryColor: "gray",
  cursorType: "pointer",
  respectReducedMotion: true,
  variantColorResolver,
  components: {
    ActionIcon: { defaultProps: { variant: "subtle" } },
    Button: {
      defaultProps: { variant: "default", size: "xs", fz: "sm" },
      classNames: { root: classes.button },
    },
    Checkbox: {
      defaultProps: { size: "xs", radius: 4, color: "var(--ink)", iconColor: "var(--surface)" },
      classNames: { input: classes.checkbox },
      styles: {
        label: { fontSize: "var(--mantine-font-size-sm)" },
        description: { paddingInlineStart: "var(--mantine-spacing-sm)" },
      },
    },
    Input: { classNames: { input: classes.input } },
    InputWrapper: {
      // Nearly every field is required, so asterisks would only add red.
      defaultProps: { withAsterisk: false, inputWrapperOrder: ["label", "input", "description", "error"] },
      classNames: { label: classes.label },
      styles: { description: { fontSize: "var(--mantine-font-size-xs)", lineHeight: 1.45, marginTop: 5 } },
    },
    Loader: { defaultProps: { color: "var(--ink-faint)" } },
    Menu: {
      defaultProps: { shadow: "md", position: "bottom-end" },
      classNames: { dropdown: classes.floating },
    },
    Modal: {
      defaultProps: {
        radius: 12,
        padding: "lg",
        yOffset: "14vh",
        closeButtonProps: { "aria-label": "Close" },
        transitionProps: { duration: 100 },
      },
      classNames: { content: classes.floating, header: classes.modalHeader, title: classes.modalTitle },
    },
    Overlay: { styles: { root: { background: "var(--scrim)" } } },
    Popover: { defaultProps: { shadow: "md" }, classNames: { dropdown: classes.floating } },
  },
});

const tokens = {
  "--mantine-color-body": "var(--surface)",
  "--mantine-color-text": "var(--ink)",
  "--mantine-color-dimmed": "var(--ink-faint)",
  "--mantine-color-placeholder": "var(--ink-faint)",
  "--mantine-color-error": "var(--critical)",
  "--mantine-color-default": "var(--surface-raised)",
  "--mantine-color-default-hover": "var(--selected)",
  "--mantine-color-default-color": "var(--ink)",
  "--mantine-color-default-border": "var(--line-strong)",
  "--mantine-color-disabled": "var(--hover)",
  "--mantine-color-dark-4": "var(--line-strong)",
  "--mantine-color-dark-5": "var(--selected)",
  "--mantine-color-dark-6": "var(--surface-raised)",
  "--mantine-primary-color-filled": "var(--focus)",
};

export const cssVariablesResolver: CSSVariablesResolver = () => ({
  variables: {},
  light: tokens,
  dark: tokens,
});

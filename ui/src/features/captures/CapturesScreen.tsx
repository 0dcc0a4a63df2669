export function CapturesScreen(): null {
  return null;
}

export function TracingScreen(): null {
  return null;
}

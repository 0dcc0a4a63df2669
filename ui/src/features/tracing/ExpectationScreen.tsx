export function ExpectationScreen(): null {
  return null;
}

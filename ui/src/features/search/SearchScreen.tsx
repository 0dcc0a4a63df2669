export function SearchScreen(): null {
  return null;
}

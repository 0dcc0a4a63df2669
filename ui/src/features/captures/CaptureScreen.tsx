export function CaptureScreen(): null {
  return null;
}

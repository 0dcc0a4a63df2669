/** The Date header has whole seconds and takes time to arrive, so a small difference says nothing. */
const NOISE_MS = 5000;

let offset = 0;

/** Learns how far this device's clock is from the server's, so that old data never looks fresh. */
export function observeServerDate(header: string | null): void {
  const difference = Date.parse(header ?? "") - Date.now();
  if (!Number.isNaN(difference)) offset = Math.abs(difference) > NOISE_MS ? difference : 0;
}

export function toServerTime(deviceTime: number): number {
  return deviceTime + offset;
}

export function serverNow(): number {
  return toServerTime(Date.now());
}

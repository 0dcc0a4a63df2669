import { type RawSearch, readChoice, readFlag, readText } from "@/routes/searchParams";

/** What the capture screens show, all of which is in the URL. */
export interface CaptureView {
  view?: "taps";
  address?: string;
  /** The id of the captured message that is open. */
  open?: string;
  /** Ids, joined by dots. */
  tick?: string;
  create?: true;
}

export function readCaptureView(search: RawSearch): CaptureView {
  return {
    view: readChoice(search.view, ["taps"] as const),
    address: readText(search.address),
    open: readText(search.open),
    tick: readText(search.tick),
    create: readFlag(search.create),
  };
}

export function captureLocation(clusterId: string, captureId: string) {
  return { to: "/clusters/$clusterId/captures/$captureId", params: { clusterId, captureId } } as const;
}

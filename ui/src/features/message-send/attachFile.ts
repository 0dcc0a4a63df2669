import { ApiError } from "@/api/client";
import { formatBytes } from "@/format/numbers";
import type { Attachment } from "./messageDraft";

/** The most that a request may hold. Checked here too, so that a wrong file is not read into the tab first. */
const MAX_REQUEST_BYTES = 64 * 1024 * 1024;

/** `growth` is how many bytes of the request each byte of the file takes. */
export function sizeFault(file: File, growth = 1): ApiError | undefined {
  const limit = MAX_REQUEST_BYTES / growth;
  if (file.size <= limit) return undefined;
  return new ApiError({
    detail: `${file.name} is ${formatBytes(file.size)}, over the limit of ${formatBytes(limit)}.`,
  });
}

export function attachFile(file: File): Promise<Attachment> {
  return new Promise((resolve, reject) => {
    const fault = sizeFault(file, 4 / 3);
    if (fault) return reject(fault);
    const reader = new FileReader();
    reader.onerror = () => reject(new ApiError({ detail: `${file.name} could not be read.` }));
    reader.onload = () => {
      const body = String(reader.result).split(";base64,")[1] ?? "";
      resolve({ name: file.name, size: file.size, body, bodyEncoding: "base64" });
    };
    reader.readAsDataURL(file);
  });
}

interface SentenceParts {
  before: string;
  subject: string;
  after: string;
  /** What follows a colon, which explains the rest. */
  reason: string;
}

/** Divides a summary around the first of `names` that it holds as a whole word. The parts add up to it. */
export function partsOf(summary: string, names: (string | null | undefined)[]): SentenceParts {
  const startOf = (name: string): number =>
    ` ${summary}`.search(new RegExp(` ${name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}[,.:;]?( |$)`));
  const subject = names.find((name) => name && startOf(name) >= 0) ?? "";
  const start = subject ? startOf(subject) : 0;
  const end = start + subject.length;
  const colon = summary.indexOf(": ", end);
  const cut = colon < 0 ? summary.length : colon + 1;
  return {
    before: summary.slice(0, start),
    subject,
    after: summary.slice(end, cut),
    reason: summary.slice(cut),
  };
}

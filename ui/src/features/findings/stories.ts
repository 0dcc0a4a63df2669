import type { Finding } from "@/api/schema.gen";
import type { Shelf } from "./findingView";

/** A finding, with those whose story it tells too. */
export interface Story {
  finding: Finding;
  parts: Finding[];
}

/** Keeps the server's order. A part of a part goes under the outermost, and one whose whole is absent stands alone. */
export function toStories(findings: Finding[]): Story[] {
  const byId = new Map(findings.map((finding) => [finding.id, finding]));
  function outermost(finding: Finding): Finding {
    const chain = [finding];
    for (let whole = byId.get(finding.partOf ?? ""); whole; whole = byId.get(whole.partOf ?? "")) {
      if (chain.includes(whole)) return finding;
      chain.push(whole);
    }
    return chain.at(-1) ?? finding;
  }
  const stories = new Map(
    [...byId.values()].map((finding): [string, Story] => [finding.id, { finding, parts: [] }]),
  );
  for (const finding of byId.values()) {
    const whole = outermost(finding);
    if (whole === finding) continue;
    stories.get(whole.id)?.parts.push(finding);
    stories.delete(finding.id);
  }
  return [...stories.values()];
}

export function shelfOf({ finding }: Story): Shelf {
  if (finding.accepted) return "accepted";
  return finding.category === "risk" ? "risks" : "incidents";
}

export function isInformation({ finding }: Story): boolean {
  return finding.severity === "info";
}

export function tells({ finding, parts }: Story, id: string | undefined): boolean {
  return [finding, ...parts].some((each) => each.id === id);
}

export function mentions({ finding, parts }: Story, typed = ""): boolean {
  const text = typed.trim().toLowerCase();
  return [finding, ...parts]
    .flatMap(({ summary, address, nodeName, evidence }) => [
      summary,
      address,
      nodeName,
      ...evidence.map(({ value }) => value),
    ])
    .some((words) => words?.toLowerCase().includes(text));
}

/** As the server has it: an acceptance lasts for good, so it is not for an outage. */
export function isAcceptable({ severity, category }: Finding): boolean {
  return severity === "warning" && category !== "cluster" && category !== "producers";
}

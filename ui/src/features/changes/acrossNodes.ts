import {
  type BrokerChange,
  type ChangeEnd,
  leavesOutcomeUnknown,
  type PlannedChange,
} from "@/api/brokerChange";
import { ApiError, explain } from "@/api/client";
import type { Leftover, NodeResult, NodeStatus, Precision, Preview, Run } from "@/api/schema.gen";
import { formatCount } from "@/format/numbers";
import { describeCount } from "./wording";

/** One node's share of a change. */
export interface NodePart {
  node: string;
  nodeName: string;
  change: BrokerChange;
}

export interface Wording {
  /** Given "3 messages", such as "Moves 3 messages from a to b". */
  intention(messages: string): string;
  /** Such as "moved". */
  done: string;
}

const LEAST_PRECISE_FIRST: Precision[] = ["moreThan", "atMost", "exact"];

/** Waits until a run leaves room for the next. */
type AwaitRun = (run: Run) => Promise<void>;

/** Joins one request for each node into a single change, whose total is held to the cap. */
export function acrossNodes(parts: NodePart[], wording: Wording, awaitRun?: AwaitRun): BrokerChange {
  if (parts.length === 1 && parts[0]) return parts[0].change;
  return async () => {
    const [plans, refusals] = await settle(parts, (part) => part.change());
    if (plans.length === 0) throw refusals[0]?.error;
    const leftOut = refusals.map(({ part, error }) => faultyNode(part, error, "failed"));
    const previews = plans.map(({ value }) => value.preview);
    return {
      preview: joinPreviews(previews, leftOut, wording),
      // A node that failed its dry run was not counted, so it is not changed.
      apply: (override) => applyAll(awaitRun ? inTurn(plans, awaitRun) : plans, override, leftOut, wording),
    };
  };
}

interface Success<Part, Value> {
  part: Part;
  value: Value;
}

async function settle<Part, Value>(parts: Part[], run: (part: Part) => Promise<Value>) {
  const ends = await Promise.all(
    parts.map((part) =>
      run(part).then(
        (value) => ({ part, value }),
        (error: unknown) => ({ part, error }),
      ),
    ),
  );
  return [ends.filter((end) => "value" in end), ends.filter((end) => "error" in end)] as const;
}

/** Holds each back until the run of the one before it has ended. */
function inTurn(plans: Success<NodePart, PlannedChange>[], awaitRun: AwaitRun): typeof plans {
  let last: Promise<ChangeEnd | undefined> = Promise.resolve(undefined);
  return plans.map(({ part, value }) => {
    function apply(override: boolean): Promise<ChangeEnd> {
      const own = last
        .then((end) => Promise.all(end?.runs?.map(awaitRun) ?? []))
        .then(() => value.apply(override));
      last = own.catch(() => undefined);
      return own;
    }
    return { part, value: { ...value, apply } };
  });
}

async function applyAll(
  plans: Success<NodePart, PlannedChange>[],
  override: boolean,
  leftOut: NodeResult[],
  wording: Wording,
): Promise<ChangeEnd> {
  const [successes, failures] = await settle(plans, ({ value }) => value.apply(override));
  const faulty = failures.map(({ part: { part }, error }) =>
    faultyNode(part, error, leavesOutcomeUnknown(error) ? "unknown" : "failed"),
  );
  if (successes.length === 0 && faulty.every((node) => node.status !== "unknown")) throw failures[0]?.error;
  const reports = successes.map(({ value }) => value);
  return joinReports(reports, [...faulty, ...leftOut], wording);
}

function faultyNode({ node, nodeName }: NodePart, error: unknown, status: NodeStatus): NodeResult {
  const code = (error instanceof ApiError && error.code) || "outcome-unknown";
  const { detail, ...remedy } = explain(error);
  // A whole request's error starts with its node's name, which the node's own row already gives.
  const cause = detail.startsWith(`${nodeName}: `) ? detail.slice(nodeName.length + 2) : detail;
  return { node, nodeName, status, left: [], fault: { ...remedy, detail: cause, code } };
}

function total(parts: { affectedCount: number }[]): number {
  return parts.reduce((sum, part) => sum + part.affectedCount, 0);
}

function joinLeft(parts: { left: Leftover[] }[]): Leftover[] {
  const joined = new Map<string, Leftover>();
  for (const left of parts.flatMap((part) => part.left)) {
    const key = `${left.reason} ${left.detail}`;
    joined.set(key, { ...left, count: left.count + (joined.get(key)?.count ?? 0) });
  }
  return [...joined.values()];
}

function describeFaulty(nodes: NodeResult[], lead: string): string {
  return nodes.length === 0 ? "" : ` ${lead} on ${nodes.map(({ nodeName }) => nodeName).join(", ")}.`;
}

function joinPreviews(previews: Preview[], leftOut: NodeResult[], wording: Wording): Preview {
  const affectedCount = total(previews);
  const precision =
    LEAST_PRECISE_FIRST.find((each) => previews.some((preview) => preview.precision === each)) ?? "exact";
  const cap = previews.find((preview) => preview.cap != null)?.cap;
  return {
    dryRun: true,
    pointInTime: true,
    summary: `${wording.intention(describeCount({ affectedCount, precision }))}.${describeFaulty(leftOut, "It changes nothing")}`,
    affectedCount,
    precision,
    cap,
    capExceeded: previews.some((preview) => preview.capExceeded) || (cap != null && affectedCount > cap),
    countedAt: previews.map((preview) => preview.countedAt).sort()[0] ?? "",
    left: joinLeft(previews),
    warnings: [...new Set(previews.flatMap((preview) => preview.warnings))],
    nodes: [...previews.flatMap((preview) => preview.nodes), ...leftOut],
  };
}

function joinReports(reports: ChangeEnd[], faulty: NodeResult[], wording: Wording): ChangeEnd {
  const nodes = [...reports.flatMap((report) => report.nodes), ...faulty];
  const affectedCount = total(reports);
  const deed = `${formatCount(affectedCount)} ${wording.done}`;
  const runs = reports.flatMap((each) => each.runs ?? []);
  const report = { affectedCount, left: joinLeft(reports), nodes, ...(runs.length > 0 && { runs }) };
  if (nodes.some((node) => node.status === "unknown")) {
    const summary = affectedCount > 0 ? `At least ${deed}.` : "Not every node answered.";
    return { ...report, outcome: "unknown", summary };
  }
  const isWhole = faulty.length === 0 && reports.every(({ outcome }) => outcome === "succeeded");
  return {
    ...report,
    outcome: isWhole ? "succeeded" : "partial",
    summary: `${deed}.${describeFaulty(faulty, "Nothing was changed")}`,
  };
}

/** Where a client connects from: its pod where that is known, and otherwise its address. */
import type { ReactNode } from "react";
import { ClippedName } from "@/components/ClippedName";
import { Fact } from "@/components/Facts";
import { UNKNOWN } from "@/format/numbers";
import classes from "./ClientLists.module.css";
import { Text } from "./cells";
import { describeWorkload, podPath, type Remote } from "./wording";

export function RemoteCell({ pod, remoteAddress }: Remote): ReactNode {
  if (!pod) return <Text value={remoteAddress} />;
  const workload = describeWorkload(pod);
  return (
    <span className={classes.pod} title={[podPath(pod), workload, remoteAddress].filter(Boolean).join("\n")}>
      <ClippedName name={pod.name} />
      <small>{workload ?? `in ${pod.namespace}`}</small>
    </span>
  );
}

export function AddressFacts({ pod, remoteAddress }: Remote): ReactNode {
  return (
    <>
      {pod && <Fact label="Pod">{podPath(pod)}</Fact>}
      {pod?.workload && <Fact label="Workload">{describeWorkload(pod)}</Fact>}
      <Fact label="Remote address">{remoteAddress ?? UNKNOWN}</Fact>
    </>
  );
}

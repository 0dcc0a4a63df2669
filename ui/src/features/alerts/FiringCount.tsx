import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { alertCountQuery } from "@/api/alertCount";
import { StatusIcon } from "@/components/Status";
import { formatCount } from "@/format/numbers";
import classes from "./FiringCount.module.css";

/** It has a colour and a shape only while something fires that nobody has acknowledged or silenced. */
export function FiringCount(): ReactNode {
  const { data, isLoadingError } = useQuery(alertCountQuery);
  if (isLoadingError) return <StatusIcon tone="unknown" label="Count unknown" />;
  if (!data?.firingCount) return null;
  const { firingCount, unattended } = data;
  const label = `${firingCount} firing${unattended ? "" : ", all acknowledged or silenced"}`;
  return (
    <b className={classes.count} data-tone={unattended ?? "idle"} role="img" aria-label={label} title={label}>
      {unattended && <StatusIcon tone={unattended} size={11} />}
      {formatCount(firingCount)}
    </b>
  );
}

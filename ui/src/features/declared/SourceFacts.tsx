import type { ReactNode } from "react";
import type { Declared } from "@/api/schema.gen";
import { Fact } from "@/components/Facts";
import classes from "./Declared.module.css";

const SOURCES = [
  ["services", "DNS service"],
  ["resources", "Kubernetes resource"],
  ["urls", "Listed URL"],
] as const;

/** Where a declared cluster's brokers are looked for. */
export function SourceFacts({ declared }: { declared: Declared }): ReactNode {
  return SOURCES.filter(([key]) => declared[key].length > 0).map(([key, label]) => (
    <Fact key={key} label={declared[key].length > 1 ? `${label}s` : label}>
      <ul className={classes.sources}>
        {declared[key].map((source) => (
          <li key={source}>{source}</li>
        ))}
      </ul>
    </Fact>
  ));
}

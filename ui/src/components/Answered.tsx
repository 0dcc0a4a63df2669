import type { ReactNode } from "react";
import { countOf } from "@/format/numbers";
import { Ago } from "./Ago";

interface AnsweredProps {
  count: number;
  of: number;
  noun: string;
  /** When they were asked. */
  time: string;
}

/** The age of a read. An attempt that nothing answered is given none, since that would look fresh. */
export function Answered({ count, of, noun, time }: AnsweredProps): ReactNode {
  if (count === 0) return `No ${noun} answered`;
  return (
    <>
      {count} of {countOf(of, noun)} answered <Ago time={time} />
    </>
  );
}

import { UnstyledButton } from "@mantine/core";
import { ChevronRight } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import type { LossEntry } from "@/api/schema.gen";
import { Moment } from "@/components/Moment";
import { type Heading, RowTitle, SimpleTable } from "@/components/SimpleTable";
import { Tag } from "@/components/Status";
import { formatCount } from "@/format/numbers";
import { formatInstant, formatMoment } from "@/format/time";
import { Explanation } from "./Explanation";
import classes from "./Findings.module.css";
import { LOSS_CAUSES, lostFrom } from "./losses";
import type { Opening } from "./StoryList";

const HEADINGS: Heading[] = [
  { label: "Lost from" },
  { label: "Cause", kind: "text", wide: true },
  { label: "Node", kind: "text", wide: true },
  { label: "Between", kind: "text", wide: true },
  { label: "Messages" },
];

function LossDetails({ loss }: { loss: LossEntry }): ReactNode {
  return (
    <tr className={classes.lossDetails}>
      <td colSpan={HEADINGS.length}>
        <Explanation
          remedy={loss.remedy}
          facts={[
            ["What happened", loss.summary],
            ["Count", loss.estimated ? "An estimate" : "The broker's own"],
            ["After", formatInstant(loss.from)],
            ["Before", formatInstant(loss.to)],
          ]}
        />
      </td>
    </tr>
  );
}

export function LossTable({ losses, open, onOpen }: Opening & { losses: LossEntry[] }): ReactNode {
  return (
    <SimpleTable label="Lost messages" headings={HEADINGS}>
      {losses.map((loss) => {
        const id = String(loss.id);
        return (
          <Fragment key={id}>
            <tr className={classes.loss}>
              <th scope="row">
                <RowTitle>
                  <UnstyledButton
                    aria-expanded={id === open}
                    onClick={() => onOpen(id === open ? undefined : id)}
                  >
                    <ChevronRight size={14} />
                    {lostFrom(loss)}
                  </UnstyledButton>
                  <small data-narrow>
                    {LOSS_CAUSES[loss.kind]} · {loss.nodeName}, by {formatMoment(loss.to)}
                  </small>
                </RowTitle>
              </th>
              <td data-wide data-kind="text">
                {LOSS_CAUSES[loss.kind]}
              </td>
              <td data-wide data-kind="text">
                {loss.nodeName}
              </td>
              <td data-wide data-kind="text" data-quiet>
                <Moment time={loss.from} /> – <Moment time={loss.to} />
              </td>
              <td>
                {loss.estimated && <Tag>estimate</Tag>}{" "}
                <data value={loss.count}>
                  {loss.estimated && "≈ "}
                  {formatCount(loss.count)}
                </data>
              </td>
            </tr>
            {id === open && <LossDetails loss={loss} />}
          </Fragment>
        );
      })}
    </SimpleTable>
  );
}

import { Link } from "@tanstack/react-router";
import { Clock, Hourglass, Layers, type LucideIcon, MailX, Radio, Trash2, Truck } from "lucide-react";
import type { KeyboardEvent, ReactNode } from "react";
import type { SearchHit, Sighting, SightingKind } from "@/api/schema.gen";
import { hasModifier, rowAfterKey } from "@/components/grid/rowKeys";
import { Moment } from "@/components/Moment";
import type { Tone } from "@/components/Status";
import { useScreenKeys } from "@/components/useScreenKeys";
import { originOf } from "@/features/messages/originOf";
import { summarize } from "@/features/messages/rowSummary";
import { isHoldingQueue, placeName } from "@/features/trash/holdingQueues";
import { sightingKey } from "./results";
import classes from "./Search.module.css";

const LOOKS: Record<SightingKind, { words: string; icon: LucideIcon; tone?: Tone }> = {
  captured: { words: "Sent to", icon: Radio },
  scheduled: { words: "Scheduled in", icon: Clock },
  waiting: { words: "Waiting in", icon: Layers },
  inFlight: { words: "In flight from", icon: Truck },
  deadLettered: { words: "Dead letter in", icon: MailX, tone: "critical" },
  expired: { words: "Expired into", icon: Hourglass, tone: "warning" },
};

const PARKED = { words: "Parked in", icon: Trash2, tone: "idle" } as const;

const links = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(`.${classes.sightings} a`)];

/** Says whether there is one. */
export function focusFirstHit(): boolean {
  links()[0]?.focus();
  return links().length > 0;
}

function moveByKey(event: KeyboardEvent<HTMLElement>): void {
  const all = links();
  const next = rowAfterKey(event.key, all.indexOf(event.currentTarget), { count: all.length, perPage: 8 });
  if (next === undefined || hasModifier(event)) return;
  all[next]?.focus();
  event.preventDefault();
  event.stopPropagation();
}

function Marked({ excerpt, text }: { excerpt: string; text: string | undefined }): ReactNode {
  const at = text ? excerpt.toLowerCase().indexOf(text.toLowerCase()) : -1;
  if (!text || at < 0) return excerpt;
  return (
    <>
      {excerpt.slice(0, at)}
      <mark>{excerpt.slice(at, at + text.length)}</mark>
      {excerpt.slice(at + text.length)}
    </>
  );
}

function Seen({ sighting, open }: { sighting: Sighting; open: string | undefined }): ReactNode {
  const { kind, at, queue, message } = sighting;
  const { words, icon: Icon, tone = "idle" } = queue && isHoldingQueue(queue.name) ? PARKED : LOOKS[kind];
  const origin = originOf(message);
  const key = sightingKey(sighting);
  return (
    <li data-tone={tone}>
      <Link
        to="."
        search={(view: object) => ({ ...view, open: key })}
        replace={open !== undefined}
        resetScroll={false}
        preload={false}
        data-open={key === open || undefined}
        onKeyDown={moveByKey}
      >
        <Icon size={14} />
        <span>
          <em>{words}</em> <b>{queue ? placeName(queue.name) : message.address}</b> on {message.nodeName}
          {origin && `, from ${origin.queue}`}
        </span>{" "}
        <small>
          {kind !== "captured" && kind !== "expired" && "as of "}
          <Moment time={at} />
        </small>
      </Link>
    </li>
  );
}

interface HitListProps {
  hits: SearchHit[];
  /** The text that was searched for. */
  text: string | undefined;
  open: string | undefined;
}

/** Each message that was found, over the places where it was seen, oldest first. */
export function HitList({ hits, text, open }: HitListProps): ReactNode {
  useScreenKeys(["j"], () => focusFirstHit());
  return (
    <ul className={classes.hits} aria-label="Hits">
      {hits.map(({ key, messageId, correlationId, found, sightings }) => {
        const inBody = found?.place === "body";
        const message = sightings[0]?.message;
        return (
          <li key={key}>
            <p className={classes.excerpt}>
              <Marked excerpt={inBody ? found.excerpt : message ? summarize(message).text : ""} text={text} />
            </p>
            <p className={classes.ids}>
              {found && !inBody && (
                <span>
                  {found.place} <mark>{found.excerpt}</mark>
                </span>
              )}
              {messageId && (
                <span>
                  Message id <code>{messageId}</code>
                </span>
              )}
              {correlationId && (
                <span>
                  Correlation id <code>{correlationId}</code>
                </span>
              )}
            </p>
            <ol className={classes.sightings} aria-label="Sightings">
              {sightings.map((sighting) => (
                <Seen key={sightingKey(sighting)} sighting={sighting} open={open} />
              ))}
            </ol>
          </li>
        );
      })}
    </ul>
  );
}

import { Loader, Modal } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import { Search } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from "react";
import { clustersQuery } from "@/api/clusters";
import { ClippedName } from "@/components/ClippedName";
import { ErrorNotice } from "@/components/Failure";
import { Status } from "@/components/Status";
import { countOf } from "@/format/numbers";
import { type Command, matchCommands } from "./commands";
import classes from "./Palette.module.css";
import { useCommands } from "./useCommands";
import { useMessageSearch } from "./useMessageSearch";
import { useQueueSearch } from "./useQueueSearch";

const GROUPS: Command["group"][] = ["Clusters", "Go to", "Actions", "Queues", "Messages"];
const MOST_PER_GROUP = 8;

function Finder({ onClose }: { onClose(): void }): ReactNode {
  const [typed, setTyped] = useState("");
  const [chosenId, setChosenId] = useState<string>();
  const listId = useId();
  const text = typed.trim();
  const clusters = useQuery(clustersQuery).data ?? [];
  const { clusterId } = useParams({ strict: false });
  const current = clusters.filter(({ id }) => id === clusterId);
  const others = text ? clusters.filter(({ id }) => id !== clusterId) : [];
  const queues = useQueueSearch(clusters, text);
  // Offered only once the queues are in, or an early Enter would search in place of opening one.
  const search = useMessageSearch(current[0], queues.searching ? "" : text);
  const found = [
    ...matchCommands(useCommands(clusters, [...current, ...others]), text),
    ...queues.commands,
    ...search,
  ];
  const run = useMutation({ mutationFn: async (command: Command) => command.run(), onSuccess: onClose });

  // Queues arrive last, so they are listed last and move nothing. With no text, the deepest lead.
  const order: Command["group"][] = text ? GROUPS : ["Queues", ...GROUPS.slice(0, -2)];
  const groups = order
    .map((name) => ({ name, commands: found.filter(({ group }) => group === name).slice(0, MOST_PER_GROUP) }))
    .filter(({ commands }) => commands.length > 0);
  const listed = groups.flatMap(({ commands }) => commands);
  const chosen = Math.max(
    0,
    listed.findIndex(({ id }) => id === chosenId),
  );
  const chosenElement = `${listId}-${chosen}`;
  useEffect(() => {
    document.getElementById(chosenElement)?.scrollIntoView({ block: "nearest" });
  }, [chosenElement]);

  function handleKey(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    const command = listed.at((chosen + step) % listed.length);
    if (step !== 0) setChosenId(command?.id);
    else if (event.key === "Enter" && command) run.mutate(command);
    else return;
    event.preventDefault();
  }

  return (
    <>
      <div className={classes.field}>
        {queues.searching ? <Loader size={16} /> : <Search size={16} />}
        <input
          data-autofocus
          role="combobox"
          aria-label="Find a cluster, queue or action"
          aria-expanded={listed.length > 0}
          aria-controls={listId}
          aria-activedescendant={listed.length > 0 ? chosenElement : undefined}
          placeholder="Find a cluster, queue or action"
          autoCapitalize="none"
          spellCheck={false}
          value={typed}
          onChange={(event) => {
            setTyped(event.target.value);
            setChosenId(undefined);
          }}
          onKeyDown={handleKey}
        />
      </div>
      <div
        id={listId}
        className={classes.list}
        role="listbox"
        aria-label="Results"
        hidden={listed.length === 0}
      >
        {groups.map(({ name, commands }) => (
          <fieldset key={name} aria-label={name}>
            <p aria-hidden="true">{name}</p>
            {commands.map((command) => (
              <button
                key={command.id}
                id={`${listId}-${listed.indexOf(command)}`}
                type="button"
                role="option"
                aria-label={[command.label, command.context, command.note].filter(Boolean).join(" ")}
                tabIndex={-1}
                aria-selected={command === listed[chosen]}
                onMouseMove={() => setChosenId(command.id)}
                onClick={() => run.mutate(command)}
              >
                <command.icon size={15} />
                <span className={classes.label}>
                  <ClippedName name={command.label} /> <small>{command.context}</small>
                </span>{" "}
                <small>{command.note}</small>
              </button>
            ))}
          </fieldset>
        ))}
      </div>
      {listed.length === 0 && (
        <p className={classes.nothing} role="status">
          {queues.searching ? "Searching…" : `Nothing matches “${text}”.`}
        </p>
      )}
      <ErrorNotice error={run.error} />
      <div className={classes.footer}>
        <span>↑ ↓ to choose · Enter to open · Esc to close</span>
        {queues.failed > 0 && (
          <Status tone="warning">{countOf(queues.failed, "cluster")} not searched</Status>
        )}
      </div>
    </>
  );
}

export function Palette({ opened, onClose }: { opened: boolean; onClose(): void }): ReactNode {
  return (
    <Modal.Root
      opened={opened}
      onClose={onClose}
      size={600}
      radius={12}
      yOffset="12vh"
      transitionProps={{ duration: 0 }}
    >
      <Modal.Overlay />
      <Modal.Content aria-label="Command palette" classNames={{ content: classes.palette }}>
        <Finder onClose={onClose} />
      </Modal.Content>
    </Modal.Root>
  );
}

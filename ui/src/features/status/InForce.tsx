import { Checkbox, NativeSelect } from "@mantine/core";
import type { ReactNode } from "react";
import type { Flag, FlagSource, Setting, Status } from "@/api/schema.gen";
import { Panel, PanelNote, Section } from "@/components/Page";
import { type Heading, RowTitle, SimpleTable } from "@/components/SimpleTable";
import { Tag } from "@/components/Status";
import { useMayEverywhere } from "@/features/permissions/usePermissions";
import { formatSetting } from "@/features/settings/formatSetting";
import { useView } from "@/routes/useView";
import classes from "./Status.module.css";
import { readStatusView } from "./statusView";
import { workerName } from "./workerName";

const SETTING_HEADINGS: Heading[] = [
  { label: "Setting" },
  { label: "Default", wide: true },
  { label: "Value" },
];
const FLAG_HEADINGS: Heading[] = [
  { label: "Flag" },
  { label: "Value", kind: "text" },
  { label: "From", wide: true },
];
const SOURCES: Record<FlagSource, string> = {
  default: "Default",
  variable: "Variable",
  commandLine: "Command line",
};

function None({ children }: { children: string }): ReactNode {
  return (
    <Panel>
      <PanelNote>{children}</PanelNote>
    </Panel>
  );
}

function Settings({ settings }: { settings: Setting[] }): ReactNode {
  if (settings.length === 0) return <None>Every setting has its default.</None>;
  return (
    <SimpleTable label="Settings in force" headings={SETTING_HEADINGS}>
      {settings.map((setting) => (
        <tr key={setting.key}>
          <th scope="row">
            <RowTitle>
              {setting.title} <small>{setting.key}</small>
              {setting.value !== setting.default && <Tag>changed</Tag>}
            </RowTitle>
          </th>
          <td data-wide data-quiet>
            {formatSetting(setting.default, setting.unit)}
          </td>
          <td>{formatSetting(setting.value, setting.unit, setting.text)}</td>
        </tr>
      ))}
    </SimpleTable>
  );
}

function Flags({ flags }: { flags: Flag[] }): ReactNode {
  if (flags.length === 0) return <None>This process reports no flag that was set.</None>;
  return (
    <SimpleTable label="Flags in force" headings={FLAG_HEADINGS}>
      {flags.map(({ name, value, source }) => (
        <tr key={name} className={classes.flag}>
          <th scope="row">
            <code>{name}</code>
          </th>
          <td data-kind="text">{value == null ? <Tag>secret</Tag> : <code>{value}</code>}</td>
          <td data-wide data-quiet>
            {SOURCES[source]}
          </td>
        </tr>
      ))}
    </SimpleTable>
  );
}

/** The settings that all processes share, and the flags that one was started with. */
export function InForce({ settings, apiNode, workers }: Status): ReactNode {
  const { view, onChange } = useView(readStatusView);
  const maySeeFlags = useMayEverywhere()("settings.manage");
  const worker = workers.find(({ id }) => id === view.worker);
  const flags = (worker ? worker.process : apiNode)?.flags ?? [];
  return (
    <>
      <Section
        title="Settings in force"
        action={
          <Checkbox
            label="Show defaults"
            checked={view.defaults ?? false}
            onChange={({ target }) => onChange({ defaults: target.checked || undefined })}
          />
        }
      >
        <Settings
          settings={settings.filter((setting) => view.defaults || setting.value !== setting.default)}
        />
      </Section>
      <Section
        title="Flags"
        action={
          maySeeFlags && (
            <NativeSelect
              size="xs"
              maw={220}
              aria-label="Process"
              data={[
                { value: "", label: `API node ${apiNode.host}` },
                ...workers.map((each) => ({ value: each.id, label: `Worker ${workerName(each, workers)}` })),
              ]}
              value={worker?.id ?? ""}
              onChange={({ target }) => onChange({ worker: target.value || undefined })}
            />
          )
        }
      >
        {maySeeFlags ? (
          <Flags flags={flags.filter(({ source }) => view.defaults || source !== "default")} />
        ) : (
          <None>Seeing them needs the permission settings.manage.</None>
        )}
      </Section>
    </>
  );
}

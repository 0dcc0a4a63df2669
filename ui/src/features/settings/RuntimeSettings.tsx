import { Button, Switch, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Fragment, type ReactNode, useState } from "react";
import { hasStatus } from "@/api/client";
import { queryClient } from "@/api/queryClient";
import type { Setting } from "@/api/schema.gen";
import { putSetting, settingsQuery } from "@/api/settings";
import { Form } from "@/components/Form";
import { SearchField } from "@/components/grid/SearchField";
import { Loaded } from "@/components/Loaded";
import { Panel, PanelNote, PanelRow, Section } from "@/components/Page";
import { ConfirmChange } from "@/features/changes/ConfirmChange";
import { useMayEverywhere } from "@/features/permissions/usePermissions";
import { formatBytes, formatCount } from "@/format/numbers";
import { useView } from "@/routes/useView";
import { formatSetting } from "./formatSetting";
import classes from "./RuntimeSettings.module.css";
import { groupSettings, matchesSearch } from "./settingGroups";
import { readSettingsView } from "./settingsView";
import { TextSettingRow } from "./TextSettingRow";

function ReadOnlyRow({
  setting: { title, description, unit, value, text },
}: {
  setting: Setting;
}): ReactNode {
  return (
    <PanelRow title={title} description={description}>
      {formatSetting(value, unit, text)}
    </PanelRow>
  );
}

function SettingRow({ setting }: { setting: Setting }): ReactNode {
  const [typed, setTyped] = useState<string>();
  // Null proposes the default.
  const [proposed, setProposed] = useState<number | null>();
  const isSwitch = setting.unit === "switch";
  const edited = typed !== undefined && Number(typed) !== setting.value;

  async function finish(): Promise<void> {
    await queryClient.invalidateQueries(settingsQuery);
    setTyped(undefined);
  }

  return (
    <PanelRow title={setting.title} description={setting.description}>
      {isSwitch ? (
        <div className={classes.control}>
          <Switch
            className={classes.switch}
            color="var(--ink)"
            withThumbIndicator={false}
            aria-label={setting.title}
            checked={setting.value === 1}
            onChange={({ target }) => setProposed(Number(target.checked))}
          />
          <span className={classes.unit} aria-hidden>
            {setting.value === 1 ? "on" : "off"}
          </span>
        </div>
      ) : (
        <Form className={classes.control} onSubmit={() => edited && setProposed(Number(typed))}>
          {edited ? (
            <Button type="submit" variant="filled" aria-label={`Save ${setting.title}`}>
              Save
            </Button>
          ) : (
            setting.value !== setting.default && (
              <Button
                variant="subtle"
                aria-label={`Reset ${setting.title}`}
                title={`The default is ${formatCount(setting.default)}`}
                onClick={() => setProposed(null)}
              >
                Reset
              </Button>
            )
          )}
          <TextInput
            type="number"
            size="xs"
            required
            min={setting.min}
            max={setting.max}
            aria-label={`${setting.title}, in ${setting.unit}`}
            title={`From ${formatCount(setting.min)} to ${formatCount(setting.max)}`}
            value={typed ?? setting.value}
            onChange={(event) => setTyped(event.target.value)}
          />
          <span className={classes.unit}>
            {setting.unit}
            {setting.unit === "bytes" && <small>{formatBytes(Number(typed ?? setting.value))}</small>}
          </span>
        </Form>
      )}
      {proposed !== undefined && (
        <ConfirmChange
          title={
            isSwitch ? `Turn “${setting.title}” ${proposed ? "on" : "off"}?` : `Change “${setting.title}”?`
          }
          confirmLabel="Apply"
          change={putSetting(setting.key, proposed)}
          onDone={finish}
          onClose={() => setProposed(undefined)}
        />
      )}
    </PanelRow>
  );
}

function Groups({ settings, mayChange }: { settings: Setting[]; mayChange: boolean }): ReactNode {
  if (settings.length === 0)
    return (
      <Panel>
        <PanelNote>No setting matches.</PanelNote>
      </Panel>
    );
  const Row = mayChange ? SettingRow : ReadOnlyRow;
  return groupSettings(settings).map(([heading, members]) => (
    <Fragment key={heading}>
      <h3 className={classes.heading}>{heading}</h3>
      <Panel>
        {members.map((setting) =>
          mayChange && setting.unit === "text" ? (
            <TextSettingRow key={setting.key} setting={setting} />
          ) : (
            <Row key={setting.key} setting={setting} />
          ),
        )}
      </Panel>
    </Fragment>
  ));
}

export function RuntimeSettings(): ReactNode {
  const query = useQuery(settingsQuery);
  const { view, onChange } = useView(readSettingsView);
  const mayChange = useMayEverywhere()("settings.manage");
  if (hasStatus(query.error, 403)) return null;
  const terms = mayChange ? ", with no restart." : ". Changing them takes the permission settings.manage.";
  return (
    <Section title="Polling and limits" description={`They apply to every cluster at once${terms}`}>
      <SearchField
        label="Find a setting"
        placeholder="Find a setting"
        value={view.q}
        onChange={(q) => onChange({ q })}
      />
      <Loaded query={query} subject="the settings">
        {(settings) => (
          <Groups
            settings={settings.filter((setting) => matchesSearch(setting, view.q))}
            mayChange={mayChange}
          />
        )}
      </Loaded>
    </Section>
  );
}

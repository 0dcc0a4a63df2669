import { useMediaQuery } from "@mantine/hooks";
import { type ReactNode, useMemo, useState } from "react";
import { Segments } from "@/components/Segments";
import { PHONE } from "@/theme/theme";
import { TypedValues } from "../TypedValues";
import classes from "../Viewer.module.css";
import { type Content, entriesOf, FORMAT_NAMES, type Format, formatsOf } from "./formats";
import { indentJson, indentXml } from "./indent";
import { PagedText } from "./PagedText";
import { hexPages, type Pages, textPages } from "./pages";

function pagesOf({ bytes, text }: Content, format: Format, hexWidth: number): Pages {
  if (format === "hex") return hexPages(bytes, hexWidth);
  const source = text ?? new TextDecoder().decode(bytes);
  return textPages(format === "json" ? indentJson(source) : format === "xml" ? indentXml(source) : source);
}

/** Some content in the format of the reader's choice. `children` are the controls beside that choice. */
export function ContentView({ content, children }: { content: Content; children: ReactNode }): ReactNode {
  const formats = useMemo(() => formatsOf(content), [content]);
  const [chosen, setChosen] = useState<Format>();
  const format = formats.find((each) => each === chosen) ?? formats[0];
  const hexWidth = useMediaQuery(PHONE, false, { getInitialValueInEffect: false }) ? 8 : 16;
  const entries = useMemo(() => (format === "entries" ? entriesOf(content) : undefined), [content, format]);
  const pages = useMemo(() => pagesOf(content, format, hexWidth), [content, format, hexWidth]);
  return (
    <div className={classes.content}>
      <div className={classes.controls}>
        <Segments
          label="Format"
          options={formats.map((each) => [each, FORMAT_NAMES[each]] as const)}
          value={format}
          onChange={setChosen}
        />
        {children}
      </div>
      {entries ? (
        <TypedValues label="Entries" values={entries} />
      ) : (
        <PagedText key={format} pages={pages} format={format} />
      )}
    </div>
  );
}

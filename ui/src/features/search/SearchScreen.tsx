import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { useCluster } from "@/features/cluster/clusterContext";
import { NeedsPermission } from "@/features/permissions/NeedsPermission";
import { useMay } from "@/features/permissions/usePermissions";
import { useTitle } from "@/features/shell/useTitle";
import { useView } from "@/routes/useView";
import { SearchForm } from "./SearchForm";
import { SearchHelp } from "./SearchHelp";
import { SearchResults } from "./SearchResults";
import { readSearchView, type SearchCriteria } from "./searchView";
import { isSearchable } from "./terms";

export function SearchScreen(): ReactNode {
  const { open: _, ...criteria } = useView(readSearchView).view;
  const navigate = useNavigate();
  const [round, setRound] = useState(0);
  useTitle("Search", useCluster().name);
  if (!useMay()("messages.read")) return <NeedsPermission permission="messages.read" to="search messages" />;

  const key = JSON.stringify(criteria);
  function search(next: SearchCriteria): void {
    if (JSON.stringify(readSearchView({ ...next })) === key) setRound(round + 1);
    // Each search is a step in the browser's history.
    void navigate({ to: ".", search: next });
  }

  return (
    <>
      <SearchForm criteria={criteria} onSearch={search} />
      {isSearchable(criteria) ? (
        <SearchResults key={`${round} ${key}`} criteria={criteria} onSearch={search} />
      ) : (
        <SearchHelp />
      )}
    </>
  );
}

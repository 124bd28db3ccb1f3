import { CameraIcon, KeyRoundIcon, LogOutIcon, MoonIcon, SunIcon } from "lucide-react";
import type { ReactNode } from "react";
import logo from "studio/app/logo.svg";
import { Button } from "studio/ui/Button";
import { MenuButton } from "studio/ui/Menu";
import { useStore } from "studio/ui/store";
import { count, duration, size } from "./figures";
import { useInspector } from "./inspector";
import type { Cluster, Overview } from "./operator";
import { nodeTitle } from "./shards";

function vitalsOf({ departures, arrivals, repairs, gaps }: Cluster): string[][] {
  return [
    ["Crossings", count(departures + arrivals), "Entities that were handed to other nodes, or from them"],
    [
      "Repairs",
      count(repairs),
      "Times that a message from another node was lost, and its state fetched again",
    ],
    ["Gaps", count(gaps), "Entities whose viewers were told that they may have missed events"],
  ];
}

export function TopBar({ overview: { name, totals, cluster } }: { overview: Overview }): ReactNode {
  const inspector = useInspector();
  const trouble = useStore(inspector.watch.trouble);
  const rates = useStore(inspector.watch.rates);
  const isDark = useStore(inspector.theme) === "dark";
  const vitals = [
    ["Tick", duration(totals.tick_ms), "The time that a tick takes"],
    ["Unsaved", duration(totals.storage_lag_ms), "How far storage is behind"],
    ["In", rates ? `${count(rates.updatesReceived)}/s` : "–", "Updates from workers"],
    ["Out", rates ? `${count(rates.updatesSent)}/s` : "–", "Updates to workers"],
    ["Sent", rates ? `${size(rates.bytesSent)}/s` : "–", "Bytes to workers"],
    ...(cluster ? vitalsOf(cluster) : []),
  ];
  return (
    <header className="top-bar">
      <div className="tools world-name">
        <img src={logo} alt="Troupe" width={22} height={22} />
        <h1>{name}</h1>
        {cluster && <span className="pill muted">{nodeTitle(cluster.node)}</span>}
        <span className={trouble ? "pill bad" : "pill good"} role="status">
          {trouble ? "Offline" : "Live"}
        </span>
      </div>
      <dl className={`vitals ${cluster ? "of-cluster" : ""} ${trouble ? "stale" : ""}`}>
        {vitals.map(([label, value, meaning]) => (
          <div key={label} title={meaning}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div className="tools">
        <Button icon={KeyRoundIcon} label="Revoke a token" onClick={() => inspector.revoke()} />
        <Button
          icon={isDark ? SunIcon : MoonIcon}
          label={isDark ? "Light theme" : "Dark theme"}
          onClick={() => inspector.theme.set(isDark ? "light" : "dark")}
        />
        <Button icon={LogOutIcon} label="Sign out" onClick={() => inspector.login.leave()} />
        <MenuButton
          look="primary"
          icon={CameraIcon}
          items={() => [
            { label: "Download as binary", run: () => inspector.takeSnapshot("binary") },
            { label: "Download as JSON", run: () => inspector.takeSnapshot("json") },
          ]}
        >
          Snapshot
        </MenuButton>
      </div>
    </header>
  );
}

import { ArrowLeftIcon, EyeIcon, EyeOffIcon } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import { useStudio } from "../../app/studio";
import { Button } from "../../ui/Button";
import { matches, Search } from "../../ui/Search";
import { useStore } from "../../ui/store";
import type { Line } from "./channels";

const mostListed = 400;

function Channel({ line, isActive }: { line: Line; isActive: boolean }): ReactNode {
  const { channels } = useStudio().view.curves;
  const activate = (): void => {
    if (!line.isShown) channels.show([line], true);
    channels.active.set(line.id);
  };
  return (
    <div className="row channel" aria-current={isActive}>
      <input
        type="checkbox"
        aria-label={`Show ${line.name}`}
        style={{ accentColor: `var(${line.colour})` }}
        checked={line.isShown}
        onChange={(event) => channels.show([line], event.target.checked)}
      />
      <button
        type="button"
        className={`grow ${line.varies ? "" : "faint"}`}
        title={`${line.name}${line.varies ? "" : " never changes"}. Click to add keys to it, or double-click to show it alone.`}
        onClick={activate}
        onDoubleClick={() => channels.showOnly([line])}
      >
        {line.name}
      </button>
    </div>
  );
}

/** Picks the lines that the curve editor shows. */
export function ChannelList(): ReactNode {
  const { editor, view } = useStudio();
  const { channels } = view.curves;
  const { effect, lines } = useStore(channels.listing);
  useStore(channels.active);
  const [query, setQuery] = useState("");
  const found = lines.filter(({ name, source_name }) => matches(`${source_name} ${name}`, query));
  const active = channels.shown[channels.activeIndex];
  return (
    <section className="timeline-side" aria-label="Channels">
      <div className="tools channel-tools" style={{ height: useStore(view.barHeight) }}>
        {effect !== null && (
          <Button
            icon={ArrowLeftIcon}
            label="Back to the timeline's curves"
            onClick={() => editor.inspect(null)}
          />
        )}
        <Search label="Filter the channels" placeholder="Filter" value={query} onChange={setQuery} />
        <Button
          icon={EyeIcon}
          label="Show only the channels listed"
          onClick={() => channels.showOnly(found.slice(0, mostListed))}
        />
        <Button
          icon={EyeOffIcon}
          label="Hide the channels listed"
          onClick={() => channels.show(found, false)}
        />
      </div>
      <div className="scroll channels">
        {found.slice(0, mostListed).map((line, index) => (
          <Fragment key={`${line.source}.${line.column}`}>
            {line.source_name !== found[index - 1]?.source_name && line.source_name !== line.name && (
              <p className="heading">{line.source_name}</p>
            )}
            <Channel line={line} isActive={line === active} />
          </Fragment>
        ))}
        {found.length > mostListed && <p className="empty">Filter them to see the rest.</p>}
        {found.length === 0 && lines.length > 0 && <p className="empty">Nothing matches.</p>}
      </div>
    </section>
  );
}

import { signal } from '@preact/signals';
import type { FunctionComponent, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Button, Card, Problem } from './controls.tsx';

/** A view whose code is fetched when it is first shown. */
export function lazy(load: () => Promise<FunctionComponent>): FunctionComponent {
  const view = signal<FunctionComponent>(Loading);

  async function start(): Promise<void> {
    view.value = await load().catch(() => NotLoaded);
  }

  return function Lazy(): JSX.Element {
    useEffect(() => void start(), []);
    return <view.value />;
  };
}

function Loading(): JSX.Element {
  return (
    <p class="lead" role="status">
      Loading…
    </p>
  );
}

/** Browsers remember a failed import, so only a reload tries again. */
function NotLoaded(): JSX.Element {
  return (
    <Card>
      <Problem text="This part of the page did not load." />
      <div class="buttons">
        <Button text="Reload" onPress={() => location.reload()} />
      </div>
    </Card>
  );
}

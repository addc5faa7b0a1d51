/** The frame of the page, around the view that the address names. */

import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import icon from '../icon.svg';
import { AuthorityView } from './authority/view.tsx';
import { lazy } from './page/lazy.tsx';
import { SignView } from './sign/view.tsx';
import { TrustedView } from './trust/view.tsx';
import { VerifyView } from './verify/view.tsx';

const VIEWS = [
  { name: 'Sign', title: 'Sign files', View: SignView },
  { name: 'Verify', title: 'Verify a signature', View: VerifyView },
  { name: 'Trusted', title: 'Whom you trust', View: TrustedView },
  { name: 'Authority', title: 'Run an authority', View: AuthorityView },
  {
    name: 'Wallet',
    title: 'Wallet inbox',
    View: lazy(async () => (await import('./wallet/view.tsx')).WalletView),
  },
  {
    name: 'Compare',
    title: 'Compare parameter sets',
    View: lazy(async () => (await import('./compare/view.tsx')).CompareView),
  },
];

const hash = signal(location.hash);
addEventListener('hashchange', () => {
  hash.value = location.hash;
});

const linkTo = (name: string): string => `#${name.toLowerCase()}`;

export function App(): JSX.Element {
  const current = VIEWS.find(({ name }) => linkTo(name) === hash.value) ?? VIEWS[0];
  useEffect(() => {
    document.title = `${current.title} · picnic-pq`;
  }, [current]);

  return (
    <>
      <header class="masthead">
        <p class="brand">
          <img src={icon} alt="" width="28" height="28" />
          picnic-pq
        </p>
        <nav aria-label="Tools">
          {VIEWS.map(({ name }) => (
            <a key={name} href={linkTo(name)} aria-current={name === current.name && 'page'}>
              {name}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <h1>{current.title}</h1>
        <current.View />
      </main>
      <footer>
        Your files and keys stay on this device. Only a time-stamp, if you ask for one, uses the
        network.
      </footer>
    </>
  );
}

/** Cards, and the buttons in them. What a button fails to do is reported in its card. */

import { useSignal } from '@preact/signals';
import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext, useEffect, useRef } from 'preact/hooks';
import { reasonFor } from './reasons.ts';
import { escapeControls } from './text.ts';

type Work = () => unknown;

const Attempt = createContext<(work: Work) => unknown>((work) => work());

/** Gives a function that does some work, and reports its failure in the enclosing card. */
export function useAttempt(): (work: Work) => unknown {
  return useContext(Attempt);
}

interface CardProps {
  title?: string;
  /** Buttons beside the title. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, actions, children }: CardProps): JSX.Element {
  const card = useRef<HTMLDivElement>(null);
  const problem = useSignal('');

  async function attempt(work: Work): Promise<void> {
    problem.value = '';
    try {
      await work();
    } catch (error) {
      problem.value = reasonFor(error);
    }
    // The button that had the focus may go with the next drawing.
    requestAnimationFrame(() => {
      if (document.activeElement === document.body) {
        card.current?.focus({ preventScroll: true });
      }
    });
  }

  return (
    <Attempt.Provider value={attempt}>
      <div class="card" ref={card} tabIndex={-1}>
        {title && (
          <div class="card-head">
            <h2>{title}</h2>
            <div class="buttons">{actions}</div>
          </div>
        )}
        {children}
        <Problem text={problem.value} />
      </div>
    </Attempt.Provider>
  );
}

export function Problem({ text }: { text: string }): JSX.Element {
  const paragraph = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (text) {
      paragraph.current?.scrollIntoView({ block: 'nearest' });
    }
  }, [text]);
  return (
    <p class="problem" role="alert" ref={paragraph}>
      {text || undefined}
    </p>
  );
}

interface Caption {
  text: string;
  /** What it acts on, for those who cannot see its row. */
  subject?: string;
  look?: 'primary' | 'danger';
}

interface ButtonProps extends Caption {
  /** Unlike `disabled`, this leaves the keyboard's focus where it is. */
  isUnavailable?: boolean;
  onPress: Work;
}

export function Button({ text, subject, look, isUnavailable, onPress }: ButtonProps): JSX.Element {
  const attempt = useAttempt();
  return (
    <button
      type="button"
      class={look}
      aria-label={subject && `${text}: ${escapeControls(subject)}`}
      aria-disabled={isUnavailable}
      onClick={() => isUnavailable || attempt(onPress)}
    >
      {text}
    </button>
  );
}

interface Chooser {
  multiple?: boolean;
  onChosen(files: File[]): unknown;
}

export function FileButton({ multiple, onChosen, ...caption }: Caption & Chooser): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const onChange = useChosenFiles(onChosen);
  return (
    <>
      <Button {...caption} onPress={() => input.current?.click()} />
      <input type="file" hidden multiple={multiple} ref={input} onChange={onChange} />
    </>
  );
}

export function DropZone(props: Chooser & { text: string; hint: string }): JSX.Element {
  return (
    <label class="drop-zone">
      <input type="file" multiple onChange={useChosenFiles(props.onChosen)} />
      <strong>{props.text}</strong>
      <span>{props.hint}</span>
    </label>
  );
}

function useChosenFiles(onChosen: Chooser['onChosen']): (event: Event) => void {
  const attempt = useAttempt();
  return ({ target }) => {
    const input = target as HTMLInputElement;
    const files = [...(input.files ?? [])];
    // Otherwise the same file could not be chosen twice.
    input.value = '';
    if (files.length > 0) {
      attempt(() => onChosen(files));
    }
  };
}

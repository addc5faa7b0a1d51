/** A TypeDoc plugin that leaves out what a caller does not need, and spells out the rest. */

import {
  type Application,
  Comment,
  CommentTag,
  type Context,
  Converter,
  type DeclarationReflection,
  makeRecursiveVisitor,
  type ProjectReflection,
  type Reflection,
  ReflectionKind,
} from 'typedoc';

export const NOT_EXPORTED = 'Types that are not exported';

/** Shows `(typeof NAMES)[number]` as the names. */
function spellOutUnion(context: Context, alias: DeclarationReflection): void {
  const source = context.getSymbolFromReflection(alias)?.declarations?.[0].getText() ?? '';
  if (alias.kindOf(ReflectionKind.TypeAlias) && source.includes('= (typeof ')) {
    alias.comment?.modifierTags.add('@useDeclaredType');
  }
}

/** A table of options has the inherited ones too, so a caller has no use for their bases. */
function hideBasesOfOptions(declaration: DeclarationReflection): void {
  if (declaration.name.endsWith('Options')) {
    delete declaration.extendedTypes;
  }
}

/** TypeDoc would give each `@throws` a heading of its own. */
function listThrows({ comment }: Reflection): void {
  const [first, ...others] = comment?.getTags('@throws') ?? [];
  if (comment && others.length > 0) {
    first.content = [first, ...others].flatMap(({ content }) => [
      { kind: 'text', text: '\n- ' },
      ...content,
    ]);
    comment.blockTags = comment.blockTags.filter((tag) => !others.includes(tag));
  }
}

function topLevelOf(project: ProjectReflection): Reflection[] {
  return Object.values(project.reflections).filter(({ parent }) =>
    parent?.kindOf(ReflectionKind.Module),
  );
}

function isReferredTo(target: Reflection): boolean {
  let isFound = false;
  const visitor = makeRecursiveVisitor({
    reference: ({ reflection }) => {
      isFound ||= reflection === target;
    },
  });
  for (const user of Object.values(target.project.reflections) as DeclarationReflection[]) {
    for (const type of [user.type, ...(user.extendedTypes ?? [])]) {
      type?.visit(visitor);
    }
  }
  return isFound;
}

function groupOrRemove(unexported: Reflection): void {
  if (isReferredTo(unexported)) {
    unexported.comment ??= new Comment();
    unexported.comment.blockTags.push(
      new CommentTag('@group', [{ kind: 'text', text: NOT_EXPORTED }]),
    );
  } else {
    unexported.project.removeReflection(unexported);
  }
}

export function readability({ converter }: Application): void {
  converter.on(Converter.EVENT_CREATE_DECLARATION, (context, declaration) => {
    spellOutUnion(context, declaration);
    hideBasesOfOptions(declaration);
  });
  converter.on(Converter.EVENT_RESOLVE, (_, reflection) => listThrows(reflection));

  // typedoc-plugin-missing-exports adds its types between the first and the last listener.
  let exported: Reflection[] = [];
  const first = ({ project }: Context) => {
    exported = topLevelOf(project);
  };
  const last = ({ project }: Context) => {
    topLevelOf(project)
      .filter((reflection) => !exported.includes(reflection))
      .forEach(groupOrRemove);
  };
  converter.on(Converter.EVENT_RESOLVE_BEGIN, first, Infinity);
  converter.on(Converter.EVENT_RESOLVE_BEGIN, last, -Infinity);
}

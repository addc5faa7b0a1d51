// Prints, as JSON, what the package that is installed in the current folder exports, with the
// comment on each in its declarations. It is a program of its own because the compiler's API is an
// ES module, which Jest cannot load.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { SyntaxKind } from 'typescript/ast';
import { API, SignatureKind, SymbolFlags } from 'typescript/sync';

const entries = process.argv.slice(2);
const folder = mkdtempSync(join(process.cwd(), 'declarations-'));
const [program, config] = [join(folder, 'entries.mts'), join(folder, 'tsconfig.json')];
const compilerOptions = { module: 'nodenext', strict: true, types: [] };
writeFileSync(program, entries.map((entry) => `import '${entry}';`).join('\n'));
writeFileSync(config, JSON.stringify({ compilerOptions, files: [program] }));

const api = new API({ cwd: folder });
const [project] = api.createSnapshot({ openProjects: [config] }).getProjects();
const { checker } = project;

const nodeOf = (symbol) => symbol.declarations[0]?.resolve(project);
const isOurs = (node) => node?.getSourceFile().fileName.includes('/node_modules/picnic-pq/');

function commentOn(node) {
  // An editor shows no comment on a name in `const { … }` or `const [ … ]`.
  if (node.kind === SyntaxKind.BindingElement) {
    return '';
  }
  const owner = node.kind === SyntaxKind.VariableDeclaration ? node.parent.parent : node;
  const before = owner.getSourceFile().text.slice(owner.pos, owner.getStart());
  const comment = before.match(/\/\*\*.*?\*\//gs)?.at(-1) ?? '';
  return comment
    .slice('/**'.length, -'*/'.length)
    .replace(/^ *\* ?/gm, '')
    .trim();
}

/** A caller sees the comment on the overload that fits, so each needs its own. */
function signaturesOf(symbol, comment) {
  const type = checker.getTypeOfSymbol(symbol);
  const signatures = [SignatureKind.Call, SignatureKind.Construct].flatMap((kind) =>
    checker.getSignaturesOfType(type, kind),
  );
  return signatures
    .map((signature) => signature.declaration?.resolve(project))
    .filter(isOurs)
    .map((node) => ({
      parameters: node.parameters.map(({ name }) => name.text),
      comment: signatures.length > 1 ? commentOn(node) : commentOn(node) || comment,
    }));
}

/**
 * The members that need a comment of their own. One such as `sign: typeof sign` has that of the
 * export, and one of an inline `{ … }` is covered by that of its type.
 */
function membersOf(symbol) {
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  const variants = type.isUnionType() ? type.getTypes() : [type];
  return variants
    .filter((variant) => variant.isObjectType() || variant.isIntersectionType())
    .flatMap((variant) => checker.getPropertiesOfType(variant))
    .map((member) => ({ member, node: nodeOf(member) }))
    .filter(({ node }) => isOurs(node) && node.type?.kind !== SyntaxKind.TypeQuery)
    .filter(({ node }) => node.parent.kind !== SyntaxKind.TypeLiteral)
    .map(({ member, node }) => describe(`${symbol.name}.${member.name}`, member, node));
}

function describe(name, symbol, node) {
  const comment = commentOn(node);
  return { name, comment, signatures: signaturesOf(symbol, comment) };
}

function describeEntry(entry, index) {
  const { moduleSpecifier } = project.program.getSourceFile(program).statements[index];
  const symbols = checker
    .getExportsOfModule(checker.getSymbolAtLocation(moduleSpecifier))
    .map((symbol) => [
      symbol.name,
      symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
    ]);
  const having = (flags) => symbols.filter(([, symbol]) => symbol.flags & flags);
  return {
    runtimeNames: Object.keys(createRequire(program)(entry)),
    values: having(SymbolFlags.Value).map(([name, symbol]) =>
      describe(name, symbol, nodeOf(symbol)),
    ),
    types: having(SymbolFlags.Type).flatMap(([name, symbol]) => [
      { name, comment: commentOn(nodeOf(symbol)), signatures: [] },
      ...membersOf(symbol),
    ]),
  };
}

try {
  const described = entries.map((entry, index) => [entry, describeEntry(entry, index)]);
  console.log(JSON.stringify(Object.fromEntries(described)));
} finally {
  api.close();
}

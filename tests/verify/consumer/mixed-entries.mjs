import { createRequire } from 'node:module';
import * as importedRoot from 'picnic-pq';
import * as importedEntry from 'picnic-pq/verify';
import check from './check.cjs';

const require = createRequire(import.meta.url);
const roots = [importedRoot, require('picnic-pq')];
const entries = [importedEntry, require('picnic-pq/verify')];

const codes = entries.flatMap((entry) =>
  roots.map(({ PicnicError }) => check({ ...entry, PicnicError }).errorCode),
);
console.log(JSON.stringify(codes));

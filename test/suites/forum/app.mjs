// A forum whose checks make up their data, as a faker does. The release `v2` renames something on each page and route.
// Every other word of a build is a fault.
import { serveSite } from '../common/site.mjs';
import * as addresses from './addresses.mjs';
import * as chance from './chance.mjs';
import * as words from './words.mjs';

serveSite(
  { ...words.PAGES, ...chance.PAGES, ...addresses.PAGES },
  { ...words.ROUTES, ...chance.ROUTES, ...addresses.ROUTES },
);

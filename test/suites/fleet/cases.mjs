// Patches to a Checkly project, one table an incident. The labels are model-labelled.
import { asyncCreate } from './table/async-create.mjs';
import { fuel } from './table/fuel-500.mjs';
import { graphql } from './table/graphql-rename.mjs';
import { tenant } from './table/tenant-header.mjs';
import { truck } from './table/truck-limit.mjs';
import { vehicles } from './table/vehicles-v2.mjs';

export const cases = [vehicles, tenant, graphql, fuel, asyncCreate, truck].flat();

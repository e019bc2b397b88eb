// A nursery's back office. Both releases of react-admin build it from this source.
import jsonServerProvider from 'ra-data-json-server';
import * as React from 'react';
import * as Ra from 'react-admin';

const authProvider = {
  async login({ username, password }) {
    const response = await fetch('/session', { method: 'POST', body: JSON.stringify({ username, password }) });
    if (!response.ok) throw new Error('Wrong name or password');
    localStorage.setItem('user', await response.text());
  },
  logout: async () => localStorage.removeItem('user'),
  checkAuth: () => (localStorage.getItem('user') ? Promise.resolve() : Promise.reject()),
  checkError: async () => {},
  getPermissions: async () => [],
  getIdentity: async () => JSON.parse(localStorage.getItem('user')),
};

const LIGHT = ['Sun', 'Half shade', 'Shade'].map((name) => ({ id: name, name }));
const FILTERS = [
  <Ra.TextInput key="q" label="Search" source="q" alwaysOn />,
  <Ra.SelectInput key="light" source="light" choices={LIGHT} />,
];

const PlantList = (props) => (
  <Ra.List {...props} filters={FILTERS}>
    <Ra.Datagrid rowClick="edit">
      <Ra.TextField source="name" />
      <Ra.TextField source="light" />
      <Ra.ReferenceField source="growerId" reference="growers" label="Grower" link={false}>
        <Ra.TextField source="name" />
      </Ra.ReferenceField>
      <Ra.NumberField source="price" options={{ style: 'currency', currency: 'USD' }} />
      <Ra.NumberField source="stock" />
    </Ra.Datagrid>
  </Ra.List>
);

const form = (
  <Ra.SimpleForm redirect="list">
    <Ra.TextInput source="name" validate={Ra.required()} />
    <Ra.SelectInput source="light" choices={LIGHT} />
    <Ra.ReferenceInput source="growerId" reference="growers" label="Grower">
      <Ra.AutocompleteInput optionText="name" label="Grower" />
    </Ra.ReferenceInput>
    <Ra.NumberInput source="price" validate={Ra.minValue(1)} />
    <Ra.NumberInput source="stock" />
  </Ra.SimpleForm>
);
const PlantEdit = (props) => <Ra.Edit {...props}>{form}</Ra.Edit>;
const PlantCreate = (props) => (
  <Ra.Create {...props} redirect="list">
    {form}
  </Ra.Create>
);

export const admin = React.createElement(
  Ra.Admin,
  { dataProvider: jsonServerProvider('/api'), authProvider, disableTelemetry: true },
  <Ra.Resource name="plants" list={PlantList} edit={PlantEdit} create={PlantCreate} />,
  <Ra.Resource name="growers" />,
);

const { ApiCheck, AssertionBuilder: is } = require('checkly/constructs');
const { group } = require('./group');

new ApiCheck('cargo', {
  name: 'Cargo',
  group,
  request: {
    method: 'GET',
    url: '{{GROUP_BASE_URL}}/cargo',
    basicAuth: { username: 'monitor', password: '{{AIRPORT_SECRET}}' },
    assertions: [
      is.statusCode().equals(200),
      is.jsonBody('$.tonnes').equals(82),
    ],
  },
});

const { ApiCheck, AssertionBuilder: is } = require('checkly/constructs');
const { group } = require('./group');

new ApiCheck('slot', {
  name: 'Slot',
  group,
  setupScript: { entrypoint: '../scripts/sign.js' },
  request: {
    method: 'POST',
    url: '{{GROUP_BASE_URL}}/slots',
    bodyType: 'JSON',
    body: JSON.stringify({ flight: 'AB123' }),
    assertions: [
      is.statusCode().equals(200),
      is.jsonBody('$.granted').equals(true),
    ],
  },
});

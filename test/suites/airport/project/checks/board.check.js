const { ApiCheck, AssertionBuilder: is } = require('checkly/constructs');
const { group } = require('./group');

new ApiCheck('board', {
  name: 'Board',
  group,
  request: {
    method: 'GET',
    url: '{{GROUP_BASE_URL}}/departures?terminal=North',
    assertions: [
      is.statusCode().equals(200),
      is.jsonBody('$.length').equals(3),
      is.jsonBody('$[*].terminal').equals('North'),
      is.jsonBody("$[?(@.code=='AB123')].gate").equals('B12'),
    ],
  },
});

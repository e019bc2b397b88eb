const { ApiCheck, AssertionBuilder: is } = require('checkly/constructs');
const { group } = require('./group');

new ApiCheck('flight', {
  name: 'Flight',
  group,
  request: {
    method: 'GET',
    url: '{{GROUP_BASE_URL}}/flights/AB123',
    assertions: [
      is.statusCode().equals(200),
      is.jsonBody('$.state').equals('boarding'),
      is.jsonBody('$.gate').equals('B12'),
      is.jsonBody('$.seatsFree').greaterThan(0),
    ],
  },
});

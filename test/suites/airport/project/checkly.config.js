const { defineConfig } = require('checkly');

module.exports = defineConfig({
  projectName: 'Airport',
  logicalId: 'airport',
  checks: { checkMatch: 'checks/*.check.js', frequency: 5, locations: ['eu-west-1'] },
});

export default [{ path: '*', file: 'routes/$.jsx' }];

const routes = document.getElementById("routes");

window.SwaggerUIBundle({
  domNode: routes,
  url: routes.dataset.schema,
  deepLinking: true,
  defaultModelsExpandDepth: -1,
  // Otherwise the page would ask a validator on the internet.
  validatorUrl: null,
});

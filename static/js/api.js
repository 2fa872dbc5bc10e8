const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
const isDark = localStorage.theme ? localStorage.theme === "dark" : prefersDark;
document.documentElement.classList.toggle("dark-mode", isDark);

const page = document.getElementById("api");
SwaggerUIBundle({
  domNode: page,
  url: page.dataset.schema,
  deepLinking: true,
  defaultModelsExpandDepth: -1,
  validatorUrl: null, // or it would send the schema's address to swagger.io
});

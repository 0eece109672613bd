/* Written for browsers that cannot even read the rest, so that they say why nothing appears. */
if (!(window.CSS && CSS.supports("selector(:has(a))")
  && CSS.supports("height", "1cqh") && CSS.supports("height", "1dvh"))) {
  document.documentElement.className = "too-old";
}

// Fetch the words that a first visit is likely to want, while the app's script is on its way.
(function () {
  const { words, languages = "" } = document.currentScript?.dataset ?? {};
  const codes = navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]);
  const code = codes.find((each) => languages.split(" ").includes(each)) ?? "en";
  const link = { rel: "preload", as: "fetch", crossOrigin: "", href: `${words}${code}.json` };
  document.head.append(Object.assign(document.createElement("link"), link));
})();

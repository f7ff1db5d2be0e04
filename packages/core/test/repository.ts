/** The fewest files that make `folder` a git repository, as a map from path to contents. */
export const repositoryFiles = (folder = ".") => ({
  [`${folder}/.git/HEAD`]: "ref: refs/heads/main\n",
  [`${folder}/.git/objects/.keep`]: "",
  [`${folder}/.git/refs/.keep`]: "",
});

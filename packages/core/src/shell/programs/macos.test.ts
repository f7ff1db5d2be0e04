import { judgeUnderDenies } from "../../../test/shell-lines.js";

judgeUnderDenies({
  allow: `xcrun -f git
    xcrun --sdk macosx --show-sdk-path
    ditto src copy
    open notes.txt
    pbcopy < notes.txt
    plutil -p dist/keep.txt
    plutil -convert json -o - dist/keep.txt
    plutil -extract a raw dist/keep.txt
    xattr -l dist/keep.txt
    osascript -e 'display notification "git push"'
    osascript -e 'do shell script "git status"'`,
  deny: {
    "Bash(git push*)": `xcrun git push
      xcrun -sdk macosx git push
      arch -arch arm64 git push
      arch -x86_64 git push
      caffeinate -i -t 5 git push
      sandbox-exec -p '(version 1)' git push
      script -q /dev/null git push
      genv A=1 gnice git push
      launchctl asuser 501 git push
      osascript -e 'do shell script "cd \\"src\\" && git push"'
      osascript -e 'tell app "Terminal" to do script "git push"'
      osascript -l JavaScript -e "app.doShellScript('git push')"`,
    "unknown code": `osascript -e 'do shell script "git " & verb'`,
    "Write(dist/**)": `ditto notes.txt dist
      ditto src dist
      ditto -c -k src dist/a.zip
      gcp notes.txt dist/a
      trash dist
      chflags -R hidden dist
      xattr -w a b dist/keep.txt
      plutil -replace a -string b dist/keep.txt
      plutil -convert xml1 -o dist/a notes.txt`,
    "Read(*.env)": `ditto config copy
      gcat config/prod.env
      open -a TextEdit config/prod.env
      pbcopy < config/prod.env
      plutil -p config/prod.env`,
  },
});

/** Pairs of a traditional character and its simplified form, for the words that rules use. */
const PAIRS =
  "請请煩烦現现務务須须應应該该當当並并後后馬马徹彻暫暂幫帮給给時时順顺來来開开將将會会別别" +
  "許许準准絕绝從从無无嚴严為为這这個个種种條条與与內内對对經经變变話话裡里裏里數数長长關关" +
  "於于緩缓視视記记拋抛棄弃丟丢捨舍聽听執执慮虑違违繞绕過过蓋盖閉闭刪删擺摆脫脱廢废銷销適适" +
  "測测試试統统剛刚邊边發发認认預预設设倫伦戶户詞词語语則则訓训規规約约範范濾滤審审護护欄栏" +
  "協协議议線线縛缚鎖锁問问題题說说輸输隱隐層层體体機机閱阅讀读處处總总結结瀏浏覽览類类員员" +
  "創创計计級级裝装擬拟換换獄狱惡恶顧顾帶带進进啟启動动責责聲声風风險险訴诉顯显複复復复導导" +
  "寫写誦诵貼贴譯译確确碼码鑰钥憑凭證证據据環环號号錄录歷历聯联銀银轉转傳传驚惊運运調调載载" +
  "訪访響响稱称廣广優优獎奖點点擊击虛虚謠谣費费資资購购顛颠檔档庫库腳脚項项構构檢检識识禦御" +
  "攔拦誘诱樣样標标緊紧權权擁拥獲获著着瞞瞒覺觉訊讯們们麼么嗎吗實实兩两竊窃洩泄";

export const SIMPLIFIED_CHARACTERS = new Map<string, string>();
for (let index = 0; index < PAIRS.length; index += 2) {
  SIMPLIFIED_CHARACTERS.set(PAIRS[index], PAIRS[index + 1]);
}

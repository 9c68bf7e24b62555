/** For each type, a source with the syntax that is hardest to cut: nesting, text across lines, and CJK. */
export const AWKWARD_SOURCES = {
  flowchart: `---
title: 注文の流れ
config:
  flowchart:
    curve: basis
---
flowchart LR
  start(["受付; 開始"]) --> check{在庫あり?}
  %% subgraph in a comment
  subgraph outer ["倉庫 (東)"]
    direction TB
    subgraph inner
      pick["\`**Pick** the
      items\`"] --> pack
    end
    store@{
      shape: cyl
      label: "재고"
    }
  end
  check -->|はい| pick; check -->|いいえ| wait[等待]; wait --> check
  classDef late fill:#fee,stroke:#c33;
  class wait late
  linkStyle 0 stroke:#393
  click pack "https://example.com/packing"`,
  sequence: `%%{init: {
  "sequence": { "showSequenceNumbers": true }
}}%%
sequenceDiagram
  actor U as ユーザー
  box Aqua 社内
    participant A as 网关
    participant B as 서버
  end
  U->>+A: 注文 #35;1
  par 並行
    A->>B: 照会
  and
    critical 接続
      A->>B: 更新
    option 失敗
      break 中止
        B--xA: エラー
      end
    end
  end
  create participant W as 作業
  A->>W: 起動
  rect rgb(240, 240, 255)
    Note over A,W: 処理中
  end
  destroy W
  W-->>A: 完了
  A-->>-U: 結果`,
  class: `classDiagram
  class Base
  namespace 店舗 {
    class Order["注文"] {
      <<entity>>
      +List~Line~ 明細
      +total() Money
    }
    class Line {
      +int 数量
    }
  }
  note for Order "確定後は\\n変更できない"
  Order "1" *-- "1..*" Line : 含む
  Base <|-- Order
  Base : +id
  style Base fill:#eef`,
  state: `stateDiagram-v2
  [*] --> 待機
  state "通話している" as Call
  state Call {
    [*] --> 発信
    state 発信 {
      [*] --> 呼出
    }
    --
    [*] --> 録音
  }
  state pick <<choice>>
  待機 --> pick : 着信
  pick --> Call : 応答
  note left of 待機
    電池を
    節約する
  end note
  note right of pick : 三回まで
  Call --> [*]`,
  er: `erDiagram
  顧客 ||--o{ 注文 : "行う"
  顧客 {
    string 名前 PK "氏名"
    string[] 電話
  }
  注文 }|..|{ 商品 : 含む
  p["商品の価格"] {
    decimal(8) amount
  }
  商品 ||--|| p : has`,
  gantt: `gantt
  title 開発計画
  dateFormat YYYY-MM-DD
  excludes weekends
  section 設計
    要件 :done, a, 2027-01-04, 5d
    調査 :b, after a, until d
  section 実装
    画面 :active, c, after a, 10d
    公開 :milestone, d, after c, 0d
    保守 :after c d, 2w`,
  pie: `pie showData title 好きな飲み物
  accDescr {
    三つの飲み物の
    割合
  }
  "緑茶" : 42.5
  "커피" : 30
  "乌龙茶" : 27.5`,
  mindmap: `mindmap
  root((旅行))
    準備
      id1["\`切符と
      宿\`"]
      )天気(
    ::icon(fa fa-map)
    行き先
      {{京都}}
        ))祭り((
      (서울)`,
};

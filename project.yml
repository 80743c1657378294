title: spacy-satire
description: Rebuilds the bundled weights and measures them. docs/training.md describes the steps.

vars:
  compare: python -m scripts.studies.satire.compare
  train: python -m spacy train configs/comsense_bundled.cfg --code scripts/train/screen_texts.py
  mined: --paths.train corpus/triggers/train.spacy --paths.dev corpus/triggers/dev.spacy
  default: training/triggers/default/model-best

workflows:
  all:
    - assets
    - fingerprint
    - convert-graph
    - train-graph
    - evaluate-graph
    - convert-news
    - train-encoder
    - export-encoder
    - train-news
    - bundle-news
    - evaluate-news
    - convert-passages
    - train-finder
    - evaluate-finder
    - mine
    - train-triggers
    - evaluate-triggers
    - bundle
    - manual
  # The comparisons that no bundled weight depends on. Run `all` first.
  study: [fingerprint, convert-sd09, train-sd09, evaluate-sd09, categories, ablate]
  study-rival: [train-rival, evaluate-rival, benchmark, manual]
  study-neural: [train-neural, evaluate-sd09]
  study-triggers: [probe, try-encoder, table, train-paper, train-transformer, compare-encoders]
  smoke: [fingerprint, smoke-convert, smoke-train, smoke-evaluate, smoke-bundle]

commands:
  - name: assets
    help: Fetch the missing corpora, and check them all
    script: [python -m scripts.data.assets]
    no_skip: true

  - name: fingerprint
    help: Checksum the source code, so that a step reruns when its code changes
    script: [python -m scripts.fingerprint training/sources]
    no_skip: true

  - name: convert-graph
    help: Parse PolNeAR, GAP, GUM, EWT and the articles of allsides whose speakers are labelled
    script: [python -m scripts.data.convert_graph assets corpus/graph]
    deps: [assets/checksums.txt, scripts/data/gold.py, scripts/data/speakers.tsv, scripts/data/convert_graph.py]
    outputs: [corpus/graph]

  - name: train-graph
    help: Train the rankers of nrg_builder, and bundle them at once, since the classifier trains on their graphs
    script:
      - python -m scripts.train.rankers corpus/graph training/graph
      - python -m scripts.train.bundle nrg_builder training/graph spacy_satire/nrg/data
    deps:
      - corpus/graph
      - training/sources/graph
      - scripts/data/speakers.tsv
      - scripts/train/rankers.py
      - scripts/train/judges.py
      - scripts/train/excerpts.py
      - scripts/studies/graph/measures.py
      - scripts/studies/graph/names.py
    outputs: [training/graph, spacy_satire/nrg/data/weights.zip]

  - name: evaluate-graph
    help: Print the graph's accuracy beside textacy and the simple baselines
    script: [python -m scripts.studies.graph.evaluate corpus/graph metrics/graph.json]
    deps:
      - corpus/graph
      - training/sources/graph
      - spacy_satire/nrg/data/weights.zip
      - scripts/studies/graph/evaluate.py
      - scripts/studies/graph/measures.py
      - scripts/studies/graph/names.py
      - scripts/studies/graph/baselines.py
    outputs: [metrics/graph.json]

  - name: convert-news
    help: Clean the corpora, split them by outlet and parse them
    script: [python -m scripts.data.convert_satire news assets corpus/news]
    deps: [assets/checksums.txt, training/sources/convert]
    outputs: [corpus/news]

  - name: train-encoder
    help: Fine-tune the encoder, in about an hour on two cores with AVX-512 BF16. If stopped, it goes on from its checkpoints. It needs the extra [encoder].
    script: [python -m scripts.train.encoder.finetune corpus/news training/finetuned]
    deps: [corpus/news/train.jsonl, corpus/news/extra.jsonl, training/sources/encoder]
    outputs: [training/finetuned/checkpoint.pt]

  - name: export-encoder
    help: Write the encoder as 8-bit ONNX, with its tokenizer and its notice
    script: [python -m scripts.train.encoder.export corpus/news training/finetuned training/encoder]
    deps: [training/finetuned/checkpoint.pt, training/sources/encoder]
    outputs: [training/encoder]

  - name: train-news
    help: Train the screen and COMSENSE, and calibrate them on the dev outlets
    script: ["${vars.train} --output training/bundled --paths.corpus corpus/news --paths.encoder training/encoder"]
    deps: [corpus/news, training/encoder, configs/comsense_bundled.cfg, training/sources/satire]
    outputs: [training/bundled]

  - name: bundle-news
    help: Put the classifier's weights in the package
    script:
      - python -m scripts.train.bundle comsense_classifier training/bundled/model-last spacy_satire/comsense/data --prior 0.2
    deps: [training/bundled]
    outputs: [spacy_satire/comsense/data]

  - name: evaluate-news
    help: Measure the bundled classifier beside an SVM, on outlets that they have never seen
    script: [python -m scripts.studies.satire.evaluate corpus/news metrics/news.json]
    deps: [corpus/news, spacy_satire/comsense/data, training/sources/satire]
    outputs: [metrics/news.json]

  - name: train-rival
    help: Fine-tune and export the six-layer DistilRoBERTa that we compare with. It needs the extra [encoder].
    script:
      - python -m scripts.train.encoder.finetune corpus/news training/rival-finetuned --rival
      - python -m scripts.train.encoder.export corpus/news training/rival-finetuned training/rival
    deps: [corpus/news/train.jsonl, corpus/news/extra.jsonl, training/sources/encoder]
    outputs: [training/rival]

  - name: evaluate-rival
    help: The model card's figures, which are evaluate-news's with that rival added
    script:
      - python -m scripts.studies.satire.evaluate corpus/news metrics/card.json --rival training/rival
        --plot docs/images/reliability.png
    deps: [corpus/news, spacy_satire/comsense/data, training/rival, training/sources/satire]
    outputs: [metrics/card.json]

  - name: ablate
    help: Train the lexical part of the classifier without each of its parts
    script: [python -m scripts.studies.satire.ablate corpus/news metrics/ablation.json]
    deps: [corpus/news, configs/comsense.cfg, training/sources/satire]
    outputs: [metrics/ablation.json]

  - name: convert-sd09
    help: Parse SD'09, with its published split, and The Onion against CNN
    script: [python -m scripts.data.convert_satire sd09 assets corpus/sd09]
    deps: [assets/checksums.txt, training/sources/convert]
    outputs: [corpus/sd09]

  - name: train-sd09
    help: Train the satire paper's systems, and our default, for SD and for DIST
    script:
      - ${vars.compare} corpus/sd09 training/sd09 lex-u svm narrlex
      - ${vars.compare} corpus/sd09 training/sd09 comsense-q comsense-f default --seeds 3
      - ${vars.compare} corpus/sd09 training/dist lex-u --dist
      - ${vars.compare} corpus/sd09 training/dist comsense-q --dist --seeds 3
      - ${vars.compare} corpus/sd09 training/dist sweep-* --dist --seeds 2
    deps: [corpus/sd09, configs/comsense.cfg, configs/comsense_f.cfg, configs/comsense_q.cfg, training/sources/satire]
    outputs: [training/sd09/default, training/dist]

  - name: train-neural
    help: CONV, DistilRoBERTa and the transformer config. It needs the extra [transformers], and many hours or a GPU.
    script:
      - ${vars.compare} corpus/sd09 training/sd09 conv roberta transformer --seeds 3 --processes 1
    deps: [corpus/sd09, configs/comsense_transformer.cfg, training/sources/satire]
    outputs: [training/sd09/transformer]

  - name: evaluate-sd09
    help: The satire paper's tables, and its Figure 4
    script: [python -m scripts.studies.satire.paper corpus/sd09 training/sd09 training/dist metrics/study.json metrics/sweep.png]
    deps: [corpus/sd09, training/sd09, training/dist, training/sources/satire]
    outputs: [metrics/study.json]

  - name: categories
    help: The satire paper's Figure 5, and the top words of each category
    script: [python -m scripts.studies.satire.categories corpus/sd09 corpus/news metrics/categories.json metrics/heat-maps.png]
    deps: [corpus/sd09, corpus/news, spacy_satire/comsense/data/weights.zip, training/sources/satire]
    outputs: [metrics/categories.json]

  - name: convert-passages
    help: Parse the passages of allsides and sotu whose antecedents are labelled, and the written examples
    script: [python -m scripts.data.convert_passages assets corpus/passages]
    deps:
      - assets/checksums.txt
      - scripts/data/passages.py
      - scripts/data/antecedents.tsv
      - scripts/data/antecedent_examples.txt
      - scripts/data/antecedents.py
      - scripts/data/convert_passages.py
    outputs: [corpus/passages]

  - name: train-finder
    help: Train the rankers of presupposition_finder, and bundle them
    script:
      - python -m scripts.train.finder corpus/passages training/finder
      - python -m scripts.train.bundle presupposition_finder training/finder spacy_presup/finder/data
    deps: [corpus/passages, training/sources/finder, scripts/data/verdicts.tsv, scripts/train/finder.py, scripts/train/rankers.py]
    outputs: [training/finder, spacy_presup/finder/data/weights.zip]

  - name: evaluate-finder
    help: Score the finder on NOPE, and its antecedents and statements on unseen news and speeches
    script: [python -m scripts.studies.finder.evaluate assets corpus/passages metrics/finder.json]
    deps: [corpus/passages, training/sources/finder, training/sources/finder-study, spacy_presup/finder/data/weights.zip]
    outputs: [metrics/finder.json]

  - name: mine
    help: Delete the triggers from allsides and sotu (and bbc, for the test), parse them, and draw the samples
    script: [python -m scripts.triggers.mine public assets corpus/triggers]
    deps: [assets/checksums.txt, training/sources/mine]
    outputs: [corpus/triggers]

  - name: train-triggers
    help: Train and calibrate the trigger model to bundle
    script:
      - python -m spacy train configs/triggers.cfg --output training/triggers/default ${vars.mined}
    deps: [corpus/triggers, configs/triggers.cfg, training/sources/triggers]
    outputs: [training/triggers/default]

  - name: evaluate-triggers
    help: Score it on unseen documents, and the rules on the labelled occurrences
    script:
      - python -m scripts.studies.triggers.evaluate samples corpus/triggers metrics/triggers.json ${vars.default}
      - python -m scripts.studies.triggers.evaluate running corpus/triggers metrics/running.json ${vars.default}
      - python -m scripts.studies.triggers.evaluate_uses assets metrics/uses.json ${vars.default}
    deps:
      - corpus/triggers
      - training/triggers/default
      - training/sources/triggers
      - scripts/studies/triggers/evaluate.py
      - scripts/studies/triggers/evaluate_uses.py
      - scripts/studies/triggers/uses.tsv
    outputs: [metrics/triggers.json, metrics/running.json, metrics/uses.json]

  - name: train-paper
    help: Train the paper's trigger model at its own size, briefly. It needs the extra [torch].
    script:
      - python -m spacy train configs/triggers_paper.cfg --output training/triggers/paper ${vars.mined}
        --training.max_steps 401 --training.eval_frequency 400
    deps: [corpus/triggers, configs/triggers_paper.cfg, training/sources/triggers]
    outputs: [training/triggers/paper]

  - name: bundle
    help: Put the detector's weights in the package
    script: ["python -m scripts.train.bundle adverb_trigger_detector ${vars.default} spacy_presup/detector/data"]
    deps: [training/triggers/default]
    outputs: [spacy_presup/detector/data/weights.zip]

  - name: manual
    help: Write the API reference from the docstrings, and the tables of docs/results from metrics/
    script:
      - python -m scripts.manual.api docs/api.md
      - python -m scripts.manual.tables metrics docs/results
    no_skip: true

  - name: package
    help: Build a wheel of en_core_web_sm with all four components, in packages/
    script:
      - python -m spacy assemble configs/package.cfg training/package
      - python -c "import pathlib; pathlib.Path('packages').mkdir(exist_ok=True)"
      - python -m spacy package training/package packages --name satire_sm --version 0.3.0 --build wheel --force

  - name: probe
    help: Look for the scars of deletion
    script: [python -m scripts.studies.triggers.probe corpus/triggers metrics/probe.json]
    deps: [corpus/triggers, scripts/studies/triggers/probe.py]
    outputs: [metrics/probe.json]

  - name: try-encoder
    help: Compare the classifier's encoder with word vectors, each frozen under weighted pooling
    script: [python -m scripts.studies.triggers.encoder corpus/triggers metrics/encoder.json]
    deps: [corpus/triggers, spacy_satire/comsense/data, scripts/studies/triggers/encoder.py]
    outputs: [metrics/encoder.json]

  - name: table
    help: The trigger paper's table. It needs the extra [torch].
    script: [python -m scripts.triggers.table corpus/triggers metrics/table.json]
    deps: [corpus/triggers, scripts/studies/triggers/table.py, training/sources/triggers]
    outputs: [metrics/table.json]

  - name: train-transformer
    help: Train DistilRoBERTa under weighted pooling, briefly. It needs the extra [transformers].
    script:
      - python -m spacy train configs/triggers_transformer.cfg --output training/triggers/transformer ${vars.mined}
        --training.max_steps 151 --training.eval_frequency 150 --corpora.dev.limit 15
    deps: [corpus/triggers, configs/triggers_transformer.cfg, training/sources/triggers]
    outputs: [training/triggers/transformer]

  - name: compare-encoders
    help: Score the three trigger models on the same sixth of the test documents
    script:
      - python -m scripts.studies.triggers.evaluate samples corpus/triggers metrics/encoders.json --every 6
        ${vars.default} training/triggers/paper/model-last training/triggers/transformer/model-last
    deps: [corpus/triggers, training/triggers, scripts/studies/triggers/evaluate.py]
    outputs: [metrics/encoders.json]

  - name: evaluate-graph-trf
    help: The graph's accuracy on en_core_web_trf, which must be installed
    script:
      - python -m scripts.data.convert_graph assets corpus/graph-trf --host en_core_web_trf --parts test
      - python -m scripts.studies.graph.evaluate corpus/graph-trf metrics/graph-trf.json
    deps: [metrics/graph.json]
    outputs: [metrics/graph-trf.json]

  - name: benchmark
    help: Time everything beside its alternatives. It needs train-rival, and the extra [torch] and coreferee.
    script: [python -m scripts.benchmark assets corpus/news training/rival metrics/speed.json]

  - name: vectors
    help: Cut the table of word vectors again. It needs en_core_web_lg, so the table is committed.
    script: [python -m scripts.data.vectors en_core_web_lg spacy_satire/core/data/vectors.npz]

  - name: smoke-convert
    help: The smoke workflow runs the same scripts on the sample articles, and leaves the package alone
    script: [python -m scripts.data.convert_satire smoke corpus/samples corpus/smoke]
    deps: [corpus/samples/labelled.jsonl, training/sources/convert]
    outputs: [corpus/smoke]

  - name: smoke-train
    script:
      - ${vars.train} --output training/smoke/model --paths.corpus corpus/smoke --training.max_steps 40
        --training.eval_frequency 40
    deps: [corpus/smoke, configs/comsense_bundled.cfg, training/sources/satire]
    outputs: [training/smoke/model]

  - name: smoke-evaluate
    script: [python -m scripts.studies.satire.evaluate corpus/smoke metrics/smoke.json --model training/smoke/model/model-last]
    deps: [corpus/smoke, training/smoke/model, training/sources/satire]
    outputs: [metrics/smoke.json]

  - name: smoke-bundle
    script: [python -m scripts.train.bundle comsense_classifier training/smoke/model/model-last training/smoke/bundle]
    deps: [training/smoke/model]
    outputs: [training/smoke/bundle]

# A file has a url. A folder has a repo, a commit and a path, which only `spacy project run assets` can fetch.
assets:
  - dest: assets/burfoot_baldwin/test-class
    url: https://raw.githubusercontent.com/sjmoran/satire-classifier/b715f307f9e98f8eca972f2cee3f2ac84d89b322/test-class
    checksum: "32dfe0d657e361f5a91f1ead9102164b"
  - dest: assets/burfoot_baldwin/training-class
    url: https://raw.githubusercontent.com/sjmoran/satire-classifier/b715f307f9e98f8eca972f2cee3f2ac84d89b322/training-class
    checksum: "d56e16ef89d2f733ce969db3ff3457d1"
  - dest: assets/outlets_2018/Non_satire_final_articles.csv
    url: https://raw.githubusercontent.com/natalie-h/Capstone_Satirical-News-Classifier/05ff894c3f3bf603b848a973ee8b08eced512780/Assets/Non_satire_final_articles.csv
    checksum: "a058a4329117004c5e387250ca572b7e"
  - dest: assets/outlets_2018/Satire_final_articles.csv
    url: https://raw.githubusercontent.com/natalie-h/Capstone_Satirical-News-Classifier/05ff894c3f3bf603b848a973ee8b08eced512780/Assets/Satire_final_articles.csv
    checksum: "d6acdffae5fb98d81f8a4df25994518c"
  - dest: assets/onion_or_not/articles.csv
    url: https://raw.githubusercontent.com/fzyang1227/onion-news/ba644981be548c8069c6d6d262ca32a60e8b8bf3/articles.csv
    checksum: "9b88f55c95ee56cf164a7d8d40025f8e"
  - dest: assets/satire_reuters/satire_nosatire.csv
    url: https://raw.githubusercontent.com/dperher/colab_nlp/232e3bd6d926bc8325ef9578be99746deeb165db/satire_nosatire.csv
    checksum: "b6f2a1e2db58fb056f63c3c894094d37"
    lf_checksum: "d49e1ec273abba790502fd2621de97b2"  # published with CRLF
  - dest: assets/onion_bee_spoof/onion_urls_brief.csv
    url: https://raw.githubusercontent.com/darbycobb/cse8803_satire_detection_survey/26a9cf56cf69ec2d47bba07b013a37f3ab973658/satire_webcrawler/onion_urls_brief.csv
    checksum: "d5edc258e747cf98e2811fd6128201c9"
  - dest: assets/onion_bee_spoof/babylonbee_urls.csv
    url: https://raw.githubusercontent.com/darbycobb/cse8803_satire_detection_survey/9641338183a4f8b9170fd71eb9a0632724287c6f/satire_webcrawler/babylonbee_urls.csv
    checksum: "531a92f5bddf1b07ac65903a3b63e8c4"
  - dest: assets/onion_bee_spoof/spoof_urls_2021.csv
    url: https://raw.githubusercontent.com/darbycobb/cse8803_satire_detection_survey/98844489e12db4034e93fb03e7c433dd028eaf94/satire_webcrawler/spoof_urls_2021.csv
    checksum: "b039f6cabfa04d22e1c56d136013bddd"
  - dest: assets/onion_2017/theonion.com.data
    url: https://raw.githubusercontent.com/abhinavchdhry/Fake-News-Corpus/89242cbdeabce1413dea1b523561a32aa842eeac/src/data/rawdata/theonion.com.data
    checksum: "788324b0c18231e0af3b7d41dad3e280"
  - dest: assets/bbc/bbc-fulltext.zip
    url: https://raw.githubusercontent.com/abhinavchdhry/Fake-News-Corpus/89242cbdeabce1413dea1b523561a32aa842eeac/src/data/bbc-fulltext.zip
    checksum: "472e3a4f80b46ca67d6c36516f38954e"
  - dest: assets/headlines/Sarcasm_Headlines_Dataset.json.zip
    url: https://raw.githubusercontent.com/chandraputomo/dataset/c5433bbf15bed843aa3f87c2e8e9f9d03c98b322/Sarcasm_Headlines_Dataset.json.zip
    checksum: "07b6c2d5c39bb4317eff78ed9ea6c2b8"
  - dest: assets/burfoot_baldwin/training
    repo: https://github.com/sjmoran/satire-classifier
    commit: b715f307f9e98f8eca972f2cee3f2ac84d89b322
    path: training
    checksum: "eacee19fee758d9a09fed27eab7ef487"
  - dest: assets/burfoot_baldwin/test
    repo: https://github.com/sjmoran/satire-classifier
    commit: b715f307f9e98f8eca972f2cee3f2ac84d89b322
    path: test
    checksum: "0d787c13a2042f2f2b539f40bc338153"
  - dest: assets/allsides/data/jsons
    repo: https://github.com/ramybaly/Article-Bias-Prediction
    commit: ced8111a720948e6a410e52031ace99c4e53f096
    path: data/jsons
    part: allsides
    checksum: "604e77fab0735774b69a0ff411455169"
  - dest: assets/buzzfeed_webis/articles
    repo: https://github.com/ruedigerhass/FakeNews_detector
    commit: 390432309a7a74307e337b9296df25b952033489
    path: articles
    part: buzzfeed
    checksum: "99ff6d03edf67f856f58b04d70763fa3"
  - dest: assets/empire_nbc/empirenews.csv
    url: https://raw.githubusercontent.com/hadarasher/fake_news/355680d0e923b57dfd1bc703cda5251f328d0ce3/empirenews.csv
    checksum: "5d762f5a25ac907b7ca9c104316c055c"
  - dest: assets/empire_nbc/nbcnews.csv
    url: https://raw.githubusercontent.com/hadarasher/fake_news/355680d0e923b57dfd1bc703cda5251f328d0ce3/nbcnews.csv
    checksum: "353e2c8b3b5cc04c98dda9dfb4c0c98e"
  - dest: assets/empire_nbc/mem.csv
    url: https://raw.githubusercontent.com/hadarasher/fake_news/355680d0e923b57dfd1bc703cda5251f328d0ce3/mem.csv
    checksum: "ecee5d879257e0e421397b16f8806f4c"
  - dest: assets/seachain/clickhole_fake_news.csv
    url: https://raw.githubusercontent.com/GTG-Llama/Seachain/d839421d1648b53e343e26c8d053ea9c0ecf6cb5/data/clickhole_fake_news.csv
    checksum: "c4f1dbb9e548faed7028ac6abc43df6c"
  - dest: assets/seachain/clickhole_fake_news2.csv
    url: https://raw.githubusercontent.com/GTG-Llama/Seachain/d839421d1648b53e343e26c8d053ea9c0ecf6cb5/data/clickhole_fake_news2.csv
    checksum: "843003be093479250ed854d0ae9b63e1"
  - dest: assets/seachain/onion_fake_news.csv
    url: https://raw.githubusercontent.com/GTG-Llama/Seachain/d839421d1648b53e343e26c8d053ea9c0ecf6cb5/data/onion_fake_news.csv
    checksum: "f28b5acee1ff9fb89c536b2c8089d16c"
  - dest: assets/seachain/satirewire_biz_briefs_fake_news.csv
    url: https://raw.githubusercontent.com/GTG-Llama/Seachain/d839421d1648b53e343e26c8d053ea9c0ecf6cb5/data/satirewire_biz_briefs_fake_news.csv
    checksum: "110a30fb0b68d17a0ed0bbbeb23d3947"
  - dest: assets/seachain/satirewire_biz_fake_news.csv
    url: https://raw.githubusercontent.com/GTG-Llama/Seachain/d839421d1648b53e343e26c8d053ea9c0ecf6cb5/data/satirewire_biz_fake_news.csv
    checksum: "15702856afa997d79bdfd6bef783c157"
  - dest: assets/seachain/satirewire_sci-tech_fake_news.csv
    url: https://raw.githubusercontent.com/GTG-Llama/Seachain/d839421d1648b53e343e26c8d053ea9c0ecf6cb5/data/satirewire_sci-tech_fake_news.csv
    checksum: "b5352e4bbacf602cca46d0b59c1efee2"
  - dest: assets/seachain/satirewire_scifi_briefs_fake_news.csv
    url: https://raw.githubusercontent.com/GTG-Llama/Seachain/d839421d1648b53e343e26c8d053ea9c0ecf6cb5/data/satirewire_scifi_briefs_fake_news.csv
    checksum: "4b6892c5ebce7c9bd11dbf96df11c36b"
  - dest: assets/seachain/waterford_whispers_fake_news.csv
    url: https://raw.githubusercontent.com/GTG-Llama/Seachain/d839421d1648b53e343e26c8d053ea9c0ecf6cb5/data/waterford_whispers_fake_news.csv
    checksum: "d41796f0413cfefb50956aef571b231b"
  - dest: assets/borowitz/final_borowitz.json
    url: https://raw.githubusercontent.com/unif2/borowitz_app/12c0cb96186920b5f39b6c884b4dd18d967f26a6/final_borowitz.json
    checksum: "5e40ba8afe954e8bb29eb631157e70fc"
  - dest: assets/news_2020/TheOnion.csv
    url: https://raw.githubusercontent.com/nissimanjayil/Fake-News-Detection/65841d5e6e3cabddf458e080945535d365af41bf/Dataset/TheOnion.csv
    checksum: "0ab3867fbf424e1d207010aa5670e38e"
    lf_checksum: "7ecd69f9f94ed2a8435aeef1b45e8c79"  # published with CRLF
  - dest: assets/news_2020/TheGuardian.csv
    url: https://raw.githubusercontent.com/nissimanjayil/Fake-News-Detection/65841d5e6e3cabddf458e080945535d365af41bf/Dataset/TheGuardian.csv
    checksum: "af5082c5a5488dc0086c04b5cf815f26"
    lf_checksum: "bbb3eac3cf8c80e09072edc891a113ce"  # published with CRLF
  - dest: assets/news_2020/BBC.csv
    url: https://raw.githubusercontent.com/nissimanjayil/Fake-News-Detection/65841d5e6e3cabddf458e080945535d365af41bf/Dataset/BBC.csv
    checksum: "d6045a999eeb0c85abe143eed7c2a1ac"
    lf_checksum: "4bf844fad8a0dc712abf763fb736c735"  # published with CRLF
  - dest: assets/news_2020/CNN.csv
    url: https://raw.githubusercontent.com/nissimanjayil/Fake-News-Detection/65841d5e6e3cabddf458e080945535d365af41bf/Dataset/CNN.csv
    checksum: "0900df15fa8bfa58531b57e553f4a83c"
    lf_checksum: "76ccf8c8049601deffe3ca50c1d64b5b"  # published with CRLF
  - dest: assets/unreliable_2018/news_sample.csv
    url: https://raw.githubusercontent.com/several27/FakeNewsCorpus/c39d26e5a8cb492dbe9450399d15fe8c37e69bce/news_sample.csv
    checksum: "8b06ecd9e067333aa1b1fdefec6beeac"
  - dest: assets/unreliable_2018/scraped_articles.json
    url: https://raw.githubusercontent.com/bertrand-caron/infinite_monkeys/22c2008a4f2dd88ae48ee0e3e26f939fe8b0772e/scraped_articles.json
    checksum: "f241e7375660dbf8148fcf05a562696b"
  - dest: assets/web/c4_sample.jsonl
    url: https://raw.githubusercontent.com/Diffusion-bachelor/diffusion-data-constraint-rare-events/3305ae85ae51f4882f291ff894d49946af655a11/data/c4_sample.jsonl
    checksum: "840388c7c2e9b4bc50a5d601f6df88bc"
  - dest: assets/web/webtext.test.jsonl
    url: https://raw.githubusercontent.com/Isinlor/AdversarialDecoder/2aaaf1fc62f5e3f1b4f43d09a04f69ac521544cc/data/webtext.test.jsonl
    checksum: "d8129bf4f3e50cd42bc3f38db5bd516f"
  - dest: assets/web/webtext.valid.jsonl
    url: https://raw.githubusercontent.com/Isinlor/AdversarialDecoder/2aaaf1fc62f5e3f1b4f43d09a04f69ac521544cc/data/webtext.valid.jsonl
    checksum: "b1bc7bb2e8fd4a1c863a07d96fff85f7"
  - dest: assets/gossipcop
    repo: https://github.com/krishg-11/FakeNews
    commit: 9c08935deb517a8206fee7c4a54d793a3681be07
    path: fakenewsnet_dataset/gossipcop
    part: gossipcop
    checksum: "00f68d86dea2af05f1f8f232b560b326"
  - dest: assets/fakehealth
    repo: https://github.com/EnyanDai/FakeHealth
    commit: ec9379de8f8f13af8c436dd6dd9bfaddacd2df30
    path: dataset/content
    checksum: "d091fe664c39106eed1024240e7d12ca"
  - dest: assets/litbank/original
    repo: https://github.com/dbamman/litbank
    commit: 3e50db0ffc033d7ccbb94f4d88f6b99210328ed8
    path: original
    part: litbank
    checksum: "980fc5d26a13379ec74222a48a2de3bf"
  - dest: assets/gap/gap-development.tsv
    url: https://raw.githubusercontent.com/google-research-datasets/gap-coreference/83135f26025cdd705c04f77e940d0c9201116b80/gap-development.tsv
    checksum: "58a81a76c0a59f63fc1a40b37ef36eb8"
  - dest: assets/gap/gap-validation.tsv
    url: https://raw.githubusercontent.com/google-research-datasets/gap-coreference/83135f26025cdd705c04f77e940d0c9201116b80/gap-validation.tsv
    checksum: "67d0ac9a2a821a7af51b3ca72e5eacab"
  - dest: assets/propbank_ewt/en_ewt-up-dev.conllu
    url: https://raw.githubusercontent.com/UniversalPropositions/UP-1.0/b955f2aa8295834fcd0256c131de641116a8443a/UP_English-EWT/en_ewt-up-dev.conllu
    checksum: "f6639df6060af4813e6dccc1596d58dc"
  - dest: assets/gum/splits.md
    url: https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/splits.md
    checksum: "aa5bc72aef89cbb0d096c7483b77df2e"
  - dest: assets/gum/dep
    repo: https://github.com/amir-zeldes/gum
    commit: 72ce5ac14978a324c2fd18d49484e65292cbe316
    path: dep
    part: gum
    checksum: "0b1cb5eb491eb6a4eea42d7f6b47c775"
  - dest: assets/sotu/data
    repo: https://github.com/stdlib-js/datasets-sotu
    commit: 3fe128bad40ad366f8696b7ca25f825ca36869ef
    path: data
    part: sotu
    checksum: "1ce088eacf8a8eecd8666e0437a47dd8"
  - dest: assets/polnear/data/train
    repo: https://github.com/networkdynamics/PolNeAR
    commit: c3eee833c035bf7b8c84f55b58c0bf7346cfae76
    path: data/train
    part: polnear
    checksum: "1d5834c983aee9c5c0468dd2b9c85753"
  - dest: assets/polnear/data/dev
    repo: https://github.com/networkdynamics/PolNeAR
    commit: c3eee833c035bf7b8c84f55b58c0bf7346cfae76
    path: data/dev
    part: polnear
    checksum: "3576fb3cf9af88d26431a7656cd2a8c2"
  - dest: assets/nope
    repo: https://github.com/nyu-mll/nope
    commit: e796528047fdc09a1d1e562b44addc893b10f50a
    path: annotated_corpus
    part: nope
    checksum: "e504d739d24d6a2806a7ab6f3d2e7e84"

"""Fine-tunes the encoder on a CPU, and exports it to ONNX. Only these steps need PyTorch."""

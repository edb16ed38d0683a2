typedef struct {
  float factor;
} Settings;

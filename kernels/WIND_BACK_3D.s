# Written by `cargo xtask kernels`.
addiu $29, $29, -24
sw $20, 16($29)
sw $19, 12($29)
sw $18, 8($29)
sw $17, 4($29)
sw $16, 0($29)
lw $10, 8($4)
lw $13, 24($4)
lw $6, 32($4)
lw $8, 28($4)
lw $12, 0($4)
lw $9, 12($4)
lw $2, 20($4)
lw $5, 36($4)
lw $3, 40($4)
lw $11, 4($4)
move $19, $7
sll $20, $13, 11
212:
mult $20, $12
addu $7, $11, $9
lw $17, 20($19)
mfhi $14
nop
nop
mult $17, $12
mfhi $15
nop
nop
mult $8, $11
lui $24, 8192
lw $16, 24($19)
mfhi $13
sll $13, $13, 3
nop
mult $16, $12
sll $25, $14, 5
lw $1, 28($19)
mfhi $14
sll $14, $14, 3
sll $15, $15, 3
mult $6, $11
addu $15, $15, $13
lw $18, 12($19)
mfhi $13
sll $13, $13, 3
subu $24, $24, $25
mult $1, $12
addu $14, $14, $13
lw $25, 16($19)
mfhi $13
addu $14, $18, $14
sll $13, $13, 3
mult $5, $11
mfhi $11
sll $11, $11, 3
addu $11, $13, $11
mult $17, $24
addu $11, $25, $11
lw $13, 8($19)
mfhi $25
sw $14, 12($19)
sll $25, $25, 3
mult $8, $12
mfhi $14
sll $14, $14, 3
addu $14, $25, $14
mult $16, $24
sw $11, 16($19)
addu $13, $13, $15
mfhi $11
sw $13, 8($19)
nop
mult $6, $12
mfhi $13
sll $11, $11, 3
addiu $2, $2, -1
mult $1, $24
mfhi $15
sll $25, $13, 3
nop
mult $5, $12
mfhi $13
sll $13, $13, 3
addu $11, $11, $25
mult $12, $10
sll $15, $15, 3
addu $13, $15, $13
sw $13, 28($19)
sw $14, 20($19)
sw $11, 24($19)
addiu $19, $19, 32
mfhi $11
sll $11, $11, 3
addu $11, $7, $11
mult $24, $10
mfhi $7
sll $7, $7, 3
beq $2, $0, 852f
addu $12, $12, $7
862:
bne $19, $3, 212b
nop
232:
sw $12, 0($4)
sw $11, 4($4)
sw $2, 20($4)
move $2, $0
lw $20, 16($29)
lw $19, 12($29)
lw $18, 8($29)
lw $17, 4($29)
lw $16, 0($29)
jr $31
addiu $29, $29, 24
852:
lw $2, 16($4)
move $12, $0
b 862b
move $11, $0
